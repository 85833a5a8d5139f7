# shellcheck shell=bash
# install what is missing and build
build_project "$@"
