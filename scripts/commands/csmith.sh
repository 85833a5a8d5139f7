# shellcheck shell=bash disable=SC2154
# install csmith, and run its programs as kernels: [--for-mesa] [--driver D] [--count N] [--seed S]
build_project
need_debian csmith libcsmith-dev
[[ $driver == pocl ]] || use_driver
exec "$tools_prefix/bin/python" -B "$root/test/Random/csmith.py" "$@"
