# shellcheck shell=bash disable=SC2154
# count right and wrong kernels by the emitter alone and by the tool: [--only REGEX]
build_project
exec "$tools_prefix/bin/python" -B "$root/test/Matrix/matrix.py" "$@"
