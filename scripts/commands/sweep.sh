# shellcheck shell=bash disable=SC2154
# run all of OpenCL C's builtins, or LLVM's intrinsics, against a reference: [builtins|handles|printf|intrinsics] [--only REGEX]
build_project all list-intrinsics
PATH=$build/test/bin:$PATH exec "$tools_prefix/bin/python" -B "$root/test/Sweep/sweep" --scratch "$build/sweep" "$@"
