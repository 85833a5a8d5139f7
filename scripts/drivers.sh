# shellcheck shell=bash disable=SC2154
# The drivers other than pocl. Only Debian unstable has Mesa and Intel's GPU compiler new enough.

unstable=$deps/unstable
unstable_libraries=$unstable/tree/usr/lib/x86_64-linux-gnu

need_drivers() {
  local packages=(mesa-opencl-icd mesa-vulkan-drivers mesa-drm-shim intel-ocloc libigc2)
  is_installed "$unstable/tree" "${packages[@]}" && return
  unpack_unstable "$unstable" "${packages[@]}"
  # Mesa looks for its math library only there.
  as_root cp -rn "$unstable/tree/usr/lib/clc" /usr/lib/
  echo "${packages[*]}" >"$unstable/tree/.installed"
}

# write_script FILE LINE...
write_script() {
  printf '%s\n' '#!/usr/bin/env bash' "${@:2}" >"$1"
  chmod +x "$1"
}

# Sets `mesa_settings` to the variables that make Rusticl use $driver, and `shim` to the library of Mesa's that stands in
# for the GPU's kernel driver. NVIDIA's compiler is part of a Vulkan driver, and is reached through Zink.
choose_mesa_device() {
  local vulkan=lvp
  case $driver in
    mesa) mesa_settings=(RUSTICL_ENABLE=llvmpipe) ;;
    zink) mesa_settings=(RUSTICL_ENABLE=llvmpipe GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1) ;;
    amd) shim=amdgpu mesa_settings=(RUSTICL_ENABLE=radeonsi AMDGPU_GPU_ID=navi31) ;;
    nvidia) shim=nouveau vulkan=nouveau mesa_settings=(RUSTICL_ENABLE=zink NOUVEAU_CHIPSET=172) ;;
    adreno) shim=freedreno mesa_settings=(RUSTICL_ENABLE=freedreno FD_GPU_ID=750) ;;
    apple) shim=asahi mesa_settings=(RUSTICL_ENABLE=asahi) ;;
  esac
  [[ $driver == adreno || $driver == apple ]] || mesa_settings+=(RUSTICL_FEATURES=fp64)
  echo "$unstable_libraries/libRusticlOpenCL.so.1" >"$1/vendors/mesa.icd"
  mesa_settings+=("OCL_ICD_VENDORS=$1/vendors" "MESA_SHADER_CACHE_DIR=$build/mesa-cache"
    "VK_DRIVER_FILES=$unstable/tree/usr/share/vulkan/icd.d/${vulkan}_icd.json")
}

# Puts a spirv-legalize and a spirv-run for $driver into $driver_bin, and that on PATH. A GPU's compiler only builds
# the module, through `build-for-gpu`, and the module then runs on pocl.
# shellcheck disable=SC2016
use_driver() {
  if [[ $driver == intel-cpu ]]; then
    need_conda "$deps/intel" intel-opencl-rt
    export OCL_ICD_VENDORS=$deps/intel/etc/OpenCL/vendors
    driver_bin=$build/bin
    return
  fi
  need_drivers
  local folder=$build/$driver loader=$unstable_libraries/ld-linux-x86-64.so.2 start shim='' mesa_settings
  printf -v start '%q --library-path %q' "$loader" "$unstable_libraries:/usr/lib/x86_64-linux-gnu"
  driver_bin=$folder/bin
  rm -rf "$folder"
  mkdir -p "$driver_bin" "$folder/vendors"
  ln -s "$build/libexec" "$folder/libexec"
  cp "$build/bin/spirv-legalize" "$driver_bin/"
  PATH=$driver_bin:$PATH
  if [[ $driver == intel-gpu ]]; then
    write_script "$driver_bin/ocloc" "exec $start $(printf %q "$unstable"/tree/usr/bin/ocloc*)"' "$@"'
    write_script "$driver_bin/build-for-gpu" 'out=$(mktemp -d)' 'trap '\''rm -rf "$out"'\'' EXIT' \
      'timeout 90 ocloc compile -q -spirv_input -device bmg -out_dir "$out" -file "$1" >&2'
  else
    choose_mesa_device "$folder"
    if [[ ! $shim ]]; then
      export "${mesa_settings[@]}"
      cp "$build/bin/spirv-run" "$driver_bin/"
      link_to_unstable "$unstable" "$driver_bin/spirv-run"
      write_script "$driver_bin/with-mesa" "exec $start"' "$@"'
      return
    fi
    write_script "$driver_bin/build-for-gpu" "exec timeout 90 env ${mesa_settings[*]@Q} $start --preload \\" \
      "$(printf '%q ' "$unstable_libraries/lib${shim}_noop_drm_shim.so" "$tools_prefix/bin/python" -B \
        "$root/test/Inputs/build-on-mesa.py" "$folder/builds")"'"$1" >&2'
  fi
  write_script "$driver_bin/spirv-run" '[[ $1 != *.spv ]] || build-for-gpu "$1" || exit 3' \
    "exec $(printf %q "$build/bin/spirv-run")"' "$@"'
}
