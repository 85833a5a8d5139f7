# shellcheck shell=bash disable=SC2154
# Installs Z3 with a Python of its own, where lit.local.cfg looks for it.
need_conda "$deps/z3" z3-solver=5.1 python=3.11
