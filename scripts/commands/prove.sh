# shellcheck shell=bash disable=SC2154
# install Z3, and prove the loop-free lowerings: [--limb-bits N] [--only REGEX] [-v]
[[ $llvm != 2[01] ]] || fail "the prover needs a build for LLVM 18, 19, 22 or 23, which passes wide parameters as limbs"
# shellcheck source=test/Proofs/solver.sh
source "$root/test/Proofs/solver.sh"
build_project
preload=
[[ $sanitize == OFF ]] || preload=$(clang++-22 "-print-file-name=libclang_rt.asan-$(uname -m).so")
# The system may have an opt of another version.
PATH=$llvm_prefix/bin:$PATH exec "$deps/z3/bin/python" -B "$root/test/Proofs/prover" \
  --plugin "$build/lib/SPIRVLegalize.so" --preload "$preload" "$@"
