#!/usr/bin/env bash
# check-source.sh TEST TEMPORARY LANGUAGE [OPTION...]
# The test is C or C++ that defines `void body(u64 *words)`, and each work-item calls that on 64 words of its own.
# It is compiled for the host with and without optimization, and compared with a host run. If some items fail, set
# STATUS to 4.
set -euo pipefail

test=$1 temporary=$2 language=$3
shift 3
for level in 0 2; do
  clang -x "$language" -w -D_GNU_SOURCE "-O$level" -ffp-contract=off -include "$(dirname "$0")/item.h" -c -emit-llvm "$test" \
    -o "$temporary.O$level.bc"
  "$(dirname "$0")/exits" "${STATUS:-0}" spirv-legalize "$temporary.O$level.bc" --entry=run --kernel=run \
    "--driver=$TEST_DRIVER" --check --exact --global 16 --local 8 --arg 'u64[1024]=random' "$@" 2>&1 | tee "$temporary.log"
  if grep -q '^note:' "$temporary.log"; then exit 1; fi
done
