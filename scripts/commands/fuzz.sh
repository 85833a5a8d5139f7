# shellcheck shell=bash disable=SC2154
# compare random programs on pocl and the host, and shrink failures: [--count N] [--seed S] [-j J] [--stress]
build_project
# The system may have an opt and an llc of another version.
PATH=$llvm_prefix/bin:$PATH exec python3 -B "$root/test/Random/fuzzer" --build "$build" "$@"
