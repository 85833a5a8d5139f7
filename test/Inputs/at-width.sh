#!/usr/bin/env bash
# at-width.sh TEST BITS: prints the test and cells.ll, with BITS in place of WIDTH and of the N in iN.
set -euo pipefail

sed -E -e "s/iN([^[:alnum:]]|\$)/i$2\1/g" -e "s/WIDTH/$2/g" "$1" "$(dirname "$0")/cells.ll"
