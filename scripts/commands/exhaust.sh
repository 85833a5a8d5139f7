# shellcheck shell=bash disable=SC2154
# check each operation against APInt, on all narrow operands and on SAMPLES wide ones: [SAMPLES [SEED]]
samples=${1:-10000} seed=${2:-1}
if (($# > 2)) || [[ ! "$samples $seed" =~ ^[1-9][0-9]*\ [0-9]+$ ]]; then
  echo "usage: ./dev exhaust [SAMPLES [SEED]]" >&2
  exit 2
fi
build_project all exhaust check-floats
preload=
[[ $sanitize == OFF ]] || preload=$(clang++-22 "-print-file-name=libclang_rt.asan-$(uname -m).so")
export ASAN_OPTIONS=detect_leaks=0:allow_user_poisoning=0

failed=0
# sweep SUITE LIMB_BITS SAMPLES [DRIVER]
sweep() {
  echo "$1, on $2-bit limbs${4:+, for $4}:"
  "$build/test/bin/exhaust" write "$1" "--limb-bits=$2" |
    LD_PRELOAD=$preload "$llvm_prefix/bin/opt" -load-pass-plugin "$build/lib/SPIRVLegalize.so" -verify-each \
      "-passes=spirv-legalize<limb-bits=$2;driver=${4:-any}>" |
    "$build/test/bin/exhaust" check "$1" "--limb-bits=$2" "--samples=$3" "--seed=$seed" || failed=1
}

sweep pairs 8 "$samples"
sweep constants 8 "$samples"
for limb_bits in 8 32 64; do
  for suite in edges narrowing division moduli; do
    sweep "$suite" "$limb_bits" "$samples"
  done
  # A division of 4096 bits takes some thousand times as long as any other.
  sweep widest "$limb_bits" $((samples / 50 + 1))
done
for gpu in intel-gpu mesa-gpu; do
  for limb_bits in 8 16 64; do
    sweep words "$limb_bits" "$samples" "$gpu"
    sweep moduli "$limb_bits" "$samples" "$gpu"
  done
done
for limb_bits in 32 64; do
  echo "floats, on $limb_bits-bit limbs:"
  "$build/test/bin/check-floats" "$limb_bits" $((20 * samples)) || failed=1
done
((!failed)) || fail "a suite failed"
