# shellcheck shell=bash disable=SC2154
# check format and style: clang-format, clang-tidy, shellcheck, ruff and mypy
folder=$build/lint
configure "$folder" "${as_one_source[@]}" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DSPIRV_LEGALIZE_TESTS=ON
[[ $toolchain == conda ]] || need_debian clang-format-22 clang-tidy-22 shellcheck
eval "$(print_environment)"
cd "$root" || exit

sources() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

sources '*.cpp' '*.h' '*.c' | xargs -0 clang-format-22 --dry-run --Werror
sources '*.sh' dev .ci/run test/Inputs/exits 'test/*/Inputs/faulty-*' | xargs -0 shellcheck
ruff check --quiet
sources '*.py' ':!test/' | xargs -0 --no-run-if-empty mypy --strict --no-error-summary --cache-dir "$build/mypy"
run_ninja "$folder" tools/Options.inc SPIRVLegalizeRuntime
mapfile -t units < <(find "$folder" -name 'unity_*.cxx' -printf '%s %p\n' | sort -rn | cut -d ' ' -f 2-)
mapfile -t others < <(sources '*.cpp' ':!lib/Runtime/*/*' | xargs -0 realpath |
  grep -vxFf <(sed -n 's/^#include "\(.*\)"/\1/p' "${units[@]}" | xargs -d '\n' realpath))
printf '%s\0' "${units[@]}" "${others[@]}" | xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 --quiet -p "$folder"
for language in c cpp; do
  mapfile -t flags <"$folder/lib/Runtime/$language-flags.txt"
  sources "lib/Runtime/*/*.$language" | xargs -0 -P "$(nproc)" -I FILE clang-tidy-22 --quiet FILE -- "${flags[@]}"
done
# Plain C programs do not name things as LLVM does.
sources 'examples/*.c' 'runtime-check/*.c' 'test/Library/*.c' |
  xargs -0 -I FILE clang-tidy-22 --quiet --checks=-readability-identifier-naming FILE -- -Iinclude
