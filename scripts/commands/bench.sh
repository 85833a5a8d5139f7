# shellcheck shell=bash disable=SC2154
# count GPU instructions, and measure run time, code size and compile time: [--only ordinary|checks|gpu|run-time|floats|compile-time|in-process|windows] [--chart FILE.svg]
[[ $build == "$root/build" ]] || fail "the benchmarks use the default build"
need_conda "$deps/time" time
PATH=$deps/time/bin:$PATH
build_project
# The counts of instructions need the GPUs' compilers, whichever driver runs the rest.
if [[ " $* " != *" --only"* || " $* " =~ [\ =](windows|gpu)\  ]]; then
  for gpu in intel-gpu amd nvidia adreno apple; do (driver=$gpu use_driver); done
fi
[[ $driver == pocl ]] || use_driver
exec "$tools_prefix/bin/python" -B "$root/runtime-check/bench" --plugin "$build/lib/SPIRVLegalize.so" "$@"
