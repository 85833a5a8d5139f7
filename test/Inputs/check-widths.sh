#!/usr/bin/env bash
# check-widths.sh TEST TEMPORARY WIDTH,... [OPTION...]
# Starting the device is the slow part, so one kernel runs @test.iN at all widths. Each width has its own buffer:
# in a mismatch, the argument gives the width, and the index modulo 32 gives the cell.
set -euo pipefail

test=$1 temporary=$2
IFS=, read -ra widths <<<"$3"
shift 3

modules=() buffers=() declarations='' parameters='' calls=''
for width in "${widths[@]}"; do
  "$(dirname "$0")/at-width.sh" "$test" "$width" >"$temporary.i$width.ll"
  modules+=("$temporary.i$width.ll")
  buffers+=(--arg "{u$width,u64}[8192]=random")
  declarations+="declare void @test.i$width(ptr addrspace(1))"$'\n'
  parameters+="${parameters:+, }ptr addrspace(1) %i$width"
  calls+="call void @test.i$width(ptr addrspace(1) %i$width)"$'\n'
done

llvm-link --suppress-warnings "${modules[@]}" - -o "$temporary.bc" <<END
$declarations
define spir_kernel void @run($parameters) {
  $calls
  ret void
}
END
spirv-legalize "$temporary.bc" --check --exact --global 256 "${buffers[@]}" "$@"
