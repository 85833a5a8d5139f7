#!/usr/bin/env bash
# check-native.sh TEST TEMPORARY LANGUAGE LEVEL [OPTION...]
# As check-source.sh, but at one level of optimization, and the reference is a native program with the host's own
# libraries. Each work-item is a process of its own there. FLAGS holds further options for clang.
set -euo pipefail

test=$1 temporary=$2 language=$3 level=$4 inputs=$(dirname "$0")
shift 4
read -ra flags <<<"${FLAGS:-}"
clang -x "$language" -w -D_GNU_SOURCE "-O$level" -fPIC -ffp-contract=off "${flags[@]}" -include "$inputs/item.h" -c -emit-llvm \
  "$test" -o "$temporary.bc"
llc -O0 -relocation-model=pic -filetype=obj "$temporary.bc" -o "$temporary.o"
"$TEST_CXX" "$inputs/NativeItems.cpp" "$temporary.o" -o "$temporary.native"
"$temporary.native" "$temporary.input" "$temporary.wanted"
spirv-legalize "$temporary.bc" --entry=run "--driver=$TEST_DRIVER" --run --global 16 --local 8 \
  --arg "u64[]=@$temporary.input" --write "0=$temporary.got" "$@" >/dev/null
diff <(od -Ad -vtx8 -w8 "$temporary.wanted") <(od -Ad -vtx8 -w8 "$temporary.got") | head -n 20
