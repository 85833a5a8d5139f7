# shellcheck shell=bash disable=SC2154
# run kernels of random control flow against a model: [--failing] [--driver D] [--count N] [--seed S]
build_project
[[ $driver == pocl ]] || use_driver
exec "$tools_prefix/bin/python" -B "$root/test/Random/flows" "--driver=$driver" "$@"
