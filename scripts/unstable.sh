# shellcheck shell=bash disable=SC2154
# What only Debian unstable has is unpacked beside the system, with the C library that it needs.

# unpack_unstable FOLDER PACKAGE...
unpack_unstable() {
  local folder=$1
  shift
  need_debian patchelf
  echo "dev: unpacking $* into $folder" >&2
  rm -rf "$folder"
  mkdir -p "$folder"/apt/{lists,archives}/partial
  touch "$folder/apt/status"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) sid main' \
    'Label: Debian' | sed -n 1p >"$folder/apt/sources.list"
  cat >"$folder/apt/config" <<END
Dir { State "$folder/apt"; Cache "$folder/apt"; State::status "$folder/apt/status"; };
Dir::Etc { SourceList "$folder/apt/sources.list"; SourceParts "-"; };
APT { Install-Recommends "false"; Sandbox::User "$(id -un)"; Get { Download-Only "true"; Assume-Yes "true"; }; };
END
  apt-get -qq -c "$folder/apt/config" update >&2
  apt-get -qq -c "$folder/apt/config" install "$@" >&2
  find "$folder/apt/archives" -name '*.deb' -exec dpkg-deb --extract {} "$folder/tree" ';' -delete
  # A library with a search path of its own ignores that of the program.
  find "$folder/tree" -type f '(' -name 'libLLVM*.so*' -o -name 'libclang*.so*' ')' -exec patchelf --remove-rpath {} +
}

# link_to_unstable FOLDER PROGRAM
link_to_unstable() {
  local libraries=$1/tree/usr/lib/x86_64-linux-gnu
  patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" "$2"
  patchelf --force-rpath --set-rpath "$libraries:/usr/lib/x86_64-linux-gnu" "$2"
}

# No package has the translator of LLVM 20. That of 21 reads its bitcode.
need_unstable_translator() {
  local folder=$deps/translator-21
  is_installed "$folder/tree" llvm-spirv-21 && return
  unpack_unstable "$folder" llvm-spirv-21
  link_to_unstable "$folder" "$folder/tree/usr/bin/llvm-spirv-21"
  echo llvm-spirv-21 >"$folder/tree/.installed"
}

# Its own clang compiles the project, because its libraries link only with unstable's C library.
need_unstable_llvm() {
  local folder=$deps/llvm-$llvm program
  local packages=("llvm-$llvm-dev" "llvm-$llvm-tools" "clang-$llvm" "lld-$llvm" libzstd-dev zlib1g-dev ocl-icd-opencl-dev
    spirv-headers)
  local libraries=$folder/tree/usr/lib/x86_64-linux-gnu
  is_installed "$folder/tree" "${packages[@]}" && return
  unpack_unstable "$folder" "${packages[@]}"
  ln -sfn usr/lib "$folder/tree/lib"
  ln -sfn usr/lib64 "$folder/tree/lib64"
  for program in "$llvm_prefix"/bin/*; do
    [[ -L $program || $(head -c 4 "$program") != $'\177ELF' ]] || link_to_unstable "$folder" "$program"
  done
  printf '"%s"\n' "--sysroot=$folder/tree" "--gcc-toolchain=$folder/tree/usr" \
    "-Wl,--dynamic-linker=$libraries/ld-linux-x86-64.so.2" "-Wl,--disable-new-dtags,-rpath,$libraries" \
    >"$llvm_prefix/bin/x86_64-pc-linux-gnu.cfg"
  echo "${packages[*]}" >"$folder/tree/.installed"
}
