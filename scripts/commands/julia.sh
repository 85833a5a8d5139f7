# shellcheck shell=bash disable=SC2154
# install Julia, and test libspirv.so from it
build_project
need_conda "$deps/julia" julia=1.12.5
result=$("$deps/julia/bin/julia" --startup-file=no --threads=4 \
  "$root/test/Library/Inputs/beside_julia.jl" "$build")
echo "$result"
[[ $result == *" = 1, 3, 5, 7, -1"* ]] || fail "the example should give 1, 3, 5, 7, -1"
