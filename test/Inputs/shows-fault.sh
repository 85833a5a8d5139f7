#!/usr/bin/env bash
# shows-fault.sh TEST TEMPORARY tool|llc [OPTION...]
# The test's kernel must be right with the workaround that has the test's name, and without it must fail with the
# output that the test's SYMPTOM lines describe. The route is the tool, or the plugin and plain llc.
# With no --global among the options, the launch is that of %check.
set -euo pipefail

test=$1 temporary=$2 route=$3
shift 3
name=$(basename "$test" .ll) module=$test
if [[ " $* " != *" --global "* ]]; then
  module=$temporary.bc
  llvm-link --suppress-warnings "$test" "$(dirname "$0")/slots.ll" -o "$module"
  set -- "$@" --global 64 --local 16 --arg 'u64[4096]=random'
fi

driver=any
[[ $* =~ --driver=([a-z-]+) ]] && driver=${BASH_REMATCH[1]}

# check WORKAROUND-TO-DISABLE OPTION...
check() {
  if [[ $route == tool ]]; then
    spirv-legalize "$module" --check --exact ${1:+"--no-workaround=$1"} "${@:2}"
  else
    LD_PRELOAD=$PLUGIN_PRELOAD opt -load-pass-plugin "$PLUGIN" \
      "-passes=spirv-legalize<driver=$driver${1:+;no-workaround=$1}>" "$module" -o "$temporary.legal.bc" || exit
    llc -filetype=obj "$temporary.legal.bc" -o "$temporary.spv" && spirv-val "$temporary.spv" &&
      spirv-legalize "$module" --check --exact --against "$temporary.spv" "${@:2}"
  fi
}

check '' "$@"
if check "$name" "$@" >"$temporary.symptom" 2>&1; then
  echo "the kernel is right without the workaround '$name': the fault may be gone" >&2
  exit 1
fi
FileCheck "$test" --check-prefix=SYMPTOM <"$temporary.symptom"
