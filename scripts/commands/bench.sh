# shellcheck shell=bash disable=SC2154
# count GPU instructions, and measure run time, code size and compile time: [--only ordinary|checks|gpu|run-time|floats|compile-time|in-process|windows] [--chart FILE.svg]
[[ $build == "$root/build" ]] || fail "the benchmarks use the default build"
need_conda "$deps/time" time
PATH=$deps/time/bin:$PATH
build_project
# The count of an Intel GPU's instructions needs that compiler, whichever driver runs the rest.
[[ " $* " == *" --only "* && " $* " != *" windows "* ]] || driver=intel-gpu use_driver
[[ $driver == pocl ]] || use_driver
exec "$tools_prefix/bin/python" -B "$root/runtime-check/bench" --plugin "$build/lib/SPIRVLegalize.so" "$@"
