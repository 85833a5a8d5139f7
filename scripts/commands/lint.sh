# shellcheck shell=bash disable=SC2154
# check format and style: clang-format, clang-tidy, shellcheck, ruff and mypy
configure_project
need_debian clang-format-22 clang-tidy-22 shellcheck
eval "$(print_environment)"
cd "$root" || exit

sources() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

sources '*.cpp' '*.h' '*.c' | xargs -0 clang-format-22 --dry-run --Werror
sources '*.sh' dev .ci/run test/Inputs/exits 'test/*/Inputs/faulty-*' | xargs -0 shellcheck
ruff check --quiet
sources '*.py' ':!test/' | xargs -0 --no-run-if-empty mypy --strict --no-error-summary --cache-dir "$build/mypy"
build_project
sources '*.cpp' | xargs -0 -n 4 -P "$(nproc)" clang-tidy-22 --quiet -p "$build"
