#!/usr/bin/env bash
# check-tarball.sh FILE OPENCL-LOADER: the unpacked programs need nothing but an old glibc, and compute the right values.
set -euo pipefail

tests=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -xf "$1" -C "$scratch" --strip-components=1
cd "$scratch"

reject() {
  ! grep . || { echo "check-tarball: $1" >&2 && exit 1; }
}
programs=(bin/spirv-legalize lib/libspirv-legalize.so lib/libspirv.so libexec/spirv-legalize/*)
ldd "${programs[@]}" | awk -v tree="$scratch" '/=>/ && index($3, tree) != 1 && $1 !~ /^lib(c|m|dl|rt|pthread)\./' |
  reject "these libraries are not in the tarball"
readelf --dynamic "${programs[@]}" bin/spirv-run | sed -n '\|PATH.*[:[]/|p' | reject "a search path is absolute"
readelf --version-info "${programs[@]}" | awk '$2 == "Name:" && split($3, v, ".") > 1 && v[1] == "GLIBC_2" && v[2] > 28' |
  reject "these need a glibc after 2.28"

mkdir loader && ln -s "$2" loader/
export LD_LIBRARY_PATH=$scratch/loader
bin/spirv-legalize share/doc/spirv-legalize/examples/step-range.ll --run --global 4 --arg 'i64[4]' \
  --arg '{i64=1,i64=2,i64=8}' | grep -x 'arg 0: i64.4. = 1, 3, 5, 7'
bin/spirv-legalize "$tests/Inputs/square.ll" --check --global 1 --arg 'u128[1]=random'
clang -Iinclude "$tests/Package/Inputs/compile.c" -Llib -lspirv-legalize -o compile
LD_LIBRARY_PATH=lib ./compile <"$tests/Inputs/square.ll" | spirv-val -
clang -Iinclude "$tests/Library/LibSpirvTest.c" -Llib -lspirv -pthread -o in-process
LD_LIBRARY_PATH=lib ./in-process one "$tests/Inputs/square.ll" | cmp - <(bin/spirv-legalize "$tests/Inputs/square.ll" -o -)
