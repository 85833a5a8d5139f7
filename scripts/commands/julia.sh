# shellcheck shell=bash disable=SC2154
# install Julia, and test the C API from it
build_project
need_conda "$deps/julia" julia=1.12.5
result=$("$deps/julia/bin/julia" --startup-file=no "$root/examples/julia/step_range.jl" "$build")
echo "$result"
[[ $result == *" = 1, 3, 5, 7, -1" ]] || fail "the example should give 1, 3, 5, 7, -1"
