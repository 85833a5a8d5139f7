# shellcheck shell=bash disable=SC2154
# The drivers other than pocl. Only Debian unstable has Mesa and Intel's GPU compiler new enough.

unstable=$deps/unstable
unstable_libraries=$unstable/root/usr/lib/x86_64-linux-gnu

need_drivers() {
  local packages=(mesa-opencl-icd intel-ocloc libigc2)
  is_installed "$unstable" "${packages[@]}" && return
  unpack_unstable "$unstable" "${packages[@]}"
  # Mesa looks for its math library only there.
  as_root cp -rn "$unstable/root/usr/lib/clc" /usr/lib/
  echo "${packages[*]}" >"$unstable/.installed"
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
  if [[ $driver == intel-cpu ]]; then
    need_conda "$deps/intel" intel-opencl-rt
    export OCL_ICD_VENDORS=$deps/intel/etc/OpenCL/vendors
    driver_bin=$build/bin
    return
  fi
  need_drivers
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
    link_to_unstable "$unstable" "$driver_bin/spirv-run"
    write_script "$driver_bin/with-mesa" "exec $start"' "$@"'
  else
    write_script "$driver_bin/build-for-intel-gpu" 'out=$(mktemp -d)' 'trap '\''rm -rf "$out"'\'' EXIT' \
      "timeout 90 $start $(printf %q "$unstable"/root/usr/bin/ocloc*)"' compile -q -spirv_input -device bmg -out_dir "$out" -file "$1" >&2'
    write_script "$driver_bin/spirv-run" '[[ $1 != *.spv ]] || build-for-intel-gpu "$1" || exit 3' \
      "exec $(printf %q "$build/bin/spirv-run")"' "$@"'
  fi
  PATH=$driver_bin:$PATH
}
