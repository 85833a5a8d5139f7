# shellcheck shell=bash disable=SC2154
# Mesa and Intel's GPU compiler. Only Debian unstable has them new enough, so they are unpacked beside the system,
# with the C library that they need.

unstable=$deps/unstable
unstable_libraries=$unstable/root/usr/lib/x86_64-linux-gnu

need_unstable() {
  [[ -f $unstable/.installed && $(<"$unstable/.installed") == "$*" ]] && return
  echo "dev: unpacking $* into $unstable" >&2
  rm -rf "$unstable"
  mkdir -p "$unstable"/apt/{lists,archives}/partial
  touch "$unstable/apt/status"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) sid main' \
    'Label: Debian' | sed -n 1p >"$unstable/apt/sources.list"
  cat >"$unstable/apt/config" <<END
Dir { State "$unstable/apt"; Cache "$unstable/apt"; State::status "$unstable/apt/status"; };
Dir::Etc { SourceList "$unstable/apt/sources.list"; SourceParts "-"; };
APT { Install-Recommends "false"; Sandbox::User "$(id -un)"; Get { Download-Only "true"; Assume-Yes "true"; }; };
END
  apt-get -qq -c "$unstable/apt/config" update >&2
  apt-get -qq -c "$unstable/apt/config" install "$@" >&2
  find "$unstable/apt/archives" -name '*.deb' -exec dpkg-deb --extract {} "$unstable/root" ';'
  # A library with a search path of its own ignores that of the program.
  find "$unstable/root" -type f '(' -name 'libLLVM*.so*' -o -name 'libclang*.so*' ')' -exec patchelf --remove-rpath {} +
  # Mesa looks for its math library only there.
  as_root cp -rn "$unstable/root/usr/lib/clc" /usr/lib/
  echo "$*" >"$unstable/.installed"
}

# write_script FILE LINE...
write_script() {
  printf '%s\n' '#!/usr/bin/env bash' "${@:2}" >"$1"
  chmod +x "$1"
}

# Puts a spirv-legalize and a spirv-run for $driver into $driver_bin, and that on PATH. Intel's compiler only builds
# the module, which then runs on pocl.
# shellcheck disable=SC2016
use_driver() {
  need_debian patchelf
  need_unstable mesa-opencl-icd intel-ocloc libigc2
  local folder=$build/$driver loader=$unstable_libraries/ld-linux-x86-64.so.2 start
  local path=$unstable_libraries:/usr/lib/x86_64-linux-gnu
  printf -v start '%q --library-path %q' "$loader" "$path"
  driver_bin=$folder/bin
  rm -rf "$folder"
  mkdir -p "$driver_bin" "$folder/vendors"
  ln -s "$build/libexec" "$folder/libexec"
  cp "$build/bin/spirv-legalize" "$driver_bin/"
  if [[ $driver == mesa ]]; then
    echo "$unstable_libraries/libRusticlOpenCL.so.1" >"$folder/vendors/mesa.icd"
    export OCL_ICD_VENDORS=$folder/vendors RUSTICL_ENABLE=llvmpipe RUSTICL_FEATURES=fp64 MESA_SHADER_CACHE_DIR=$folder/cache
    cp "$build/bin/spirv-run" "$driver_bin/"
    patchelf --set-interpreter "$loader" "$driver_bin/spirv-run"
    patchelf --force-rpath --set-rpath "$path" "$driver_bin/spirv-run"
    write_script "$driver_bin/with-mesa" "exec $start"' "$@"'
  else
    write_script "$driver_bin/build-for-intel-gpu" 'out=$(mktemp -d)' 'trap '\''rm -rf "$out"'\'' EXIT' \
      "timeout 90 $start $(printf %q "$unstable"/root/usr/bin/ocloc*)"' compile -q -spirv_input -device bmg -out_dir "$out" -file "$1" >&2'
    write_script "$driver_bin/spirv-run" '[[ $1 != *.spv ]] || build-for-intel-gpu "$1" || exit 3' \
      "exec $(printf %q "$build/bin/spirv-run")"' "$@"'
  fi
  PATH=$driver_bin:$PATH
}
