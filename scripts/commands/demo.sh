# shellcheck shell=bash disable=SC2154
# install what is missing, build, and run the step-range example on pocl
build_project
echo "The range 1:2:8, indexed through a bounds check in i128 (examples/step-range.ll):"
spirv-legalize "$root/examples/step-range.ll" --run --global 4 --arg 'i64[4]' --arg '{i64=1,i64=2,i64=8}'
