# shellcheck shell=bash disable=SC2154
# measure run time, code size and compile time: [--only run-time|floats|compile-time] [--chart FILE.svg]
[[ $build == "$root/build" ]] || fail "the benchmarks use the default build"
need_debian time
build_project
exec "$tools_prefix/bin/python" -B "$root/runtime-check/bench" --plugin "$build/lib/SPIRVLegalize.so" "$@"
