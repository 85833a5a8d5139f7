# shellcheck shell=bash disable=SC2154
# run all of OpenCL C's builtins, or LLVM's intrinsics, against a reference: [builtins|groups|handles|printf|intrinsics|flags] [--only REGEX]
build_project all list-intrinsics
pocl_vendors=$OCL_ICD_VENDORS
[[ $driver == pocl ]] || use_driver
PATH=$build/test/bin:$PATH exec "$tools_prefix/bin/python" -B "$root/test/Sweep/sweep" --scratch "$build/sweep-$driver" \
  "--driver=$driver" "--pocl-vendors=$pocl_vendors" "$@"
