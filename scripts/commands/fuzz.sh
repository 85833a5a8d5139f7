# shellcheck shell=bash disable=SC2154
# compare random programs on pocl and the host, and shrink failures: [--count N] [--seed S] [-j J] [--stress]
build_project
# LLVM and pocl keep memory until exit, and LLVM's inline allocators were built without poisoning.
export ASAN_OPTIONS=${ASAN_OPTIONS:-detect_leaks=0:allow_user_poisoning=0:handle_segv=0}
exec "$tools_prefix/bin/python" -B "$root/test/Random/fuzzer" --build "$build" "$@"
