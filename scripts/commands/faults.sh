# shellcheck shell=bash disable=SC2154
# show each fault of the table on its own driver or LLVM version; arguments go to lit
# `./dev test` shows only those of pocl and of the build's emitter.
failed=()
for setup in '--driver '{pocl,mesa,zink,intel-cpu,intel-gpu} '--quick --llvm '{19,20,21,23}; do
  echo "== $setup"
  # shellcheck disable=SC2086
  "$root/dev" test $setup --filter ' Target/' "$@" || failed+=("$setup")
done
((${#failed[@]} == 0)) || { printf 'dev: tests failed with %s\n' "${failed[@]}" >&2 && exit 1; }
