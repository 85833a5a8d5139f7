# shellcheck shell=bash disable=SC2034,SC2154
# compile each C and C++ file alone, and link nothing; the single source of --quick and lint hides a missing include
folder=$build/syntax level=0
# With -fsyntax-only, clang writes no precompiled header, and that takes longer than unoptimized code does.
configure "$folder" -DSPIRV_LEGALIZE_TESTS=ON
mapfile -t objects < <(ninja -C "$folder" -t targets all | sed -n 's/\(\.o\): .*/\1/p')
((${#objects[@]})) || fail "ninja lists no object file"
run_ninja "$folder" --quiet "${objects[@]}"
