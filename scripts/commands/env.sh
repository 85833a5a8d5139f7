# shellcheck shell=bash
# print the exports that put the tools and the pocl device in reach
print_environment
