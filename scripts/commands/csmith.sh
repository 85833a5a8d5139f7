# shellcheck shell=bash disable=SC2154
# install csmith, and run its programs as kernels: [--count N] [--seed S]
build_project
need_debian csmith libcsmith-dev
exec "$tools_prefix/bin/python" -B "$root/test/Random/csmith.py" "$@"
