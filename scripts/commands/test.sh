# shellcheck shell=bash disable=SC2154
# install what is missing, build, lint and run the tests; arguments go to lit
# shellcheck source=test/Proofs/solver.sh
source "$root/test/Proofs/solver.sh"
build_project all test-programs
if [[ $driver != pocl ]]; then
  use_driver
  lit --succinct --no-progress-bar --verbose "--param=driver=$driver" "--param=bin=$driver_bin" \
    "--param=vendors=$OCL_ICD_VENDORS" "$@" "$build"/test/{Examples,Import,Runtime,Flatten,Memory,WorkGroup,Legalize,Target}
  [[ ! -f $build/$driver/builds ]] || sort "$build/$driver/builds" | uniq -c
  exit
fi
# The sources are the same for every build, so one lints them.
if [[ $build == "$root/build" && $# == 0 ]]; then
  "$root/dev" lint
fi
lit --succinct --no-progress-bar --verbose "$@" "$build/test"
