# shellcheck shell=bash disable=SC2154
# install csmith, and run its programs as kernels: [--count N] [--seed S]
build_project
need_debian csmith libcsmith-dev
exec python3 -B "$root/test/Random/csmith.py" "$@"
