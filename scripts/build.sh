# shellcheck shell=bash disable=SC2154
# Configures and builds $build.

configure_project() {
  need_build_dependencies
  export_tools
  local options=(
    -DCMAKE_BUILD_TYPE=Release
    "-DCMAKE_CXX_FLAGS_RELEASE=-O$level -DNDEBUG"
    -DCMAKE_C_COMPILER=clang-22
    -DCMAKE_CXX_COMPILER=clang++-22
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
    "-DCMAKE_"{EXE,SHARED,MODULE}"_LINKER_FLAGS=-fuse-ld=lld"
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    "-DLLVM_DIR=$llvm_prefix/lib/cmake/llvm"
    "-DSPIRV_LEGALIZE_SPIRV_TOOLS_ROOT=$tools_prefix"
    "-DSPIRV_LEGALIZE_OPENCL_VENDORS=$pocl_prefix/etc/OpenCL/vendors"
    "-DSPIRV_LEGALIZE_TRANSLATOR_DIR=$pocl_prefix/bin"
    "-DSPIRV_LEGALIZE_SANITIZE=$sanitize"
    -DSPIRV_LEGALIZE_TESTS=ON
    -DSPIRV_LEGALIZE_WERROR=ON
  )
  [[ -f $build/.configured && $(<"$build/.configured") == "${options[*]}" ]] && return
  cmake --fresh -S "$root" -B "$build" -G Ninja --log-level=WARNING "${options[@]}" >&2
  echo "${options[*]}" >"$build/.configured"
}

# build_project [TARGET...]
build_project() {
  configure_project
  # ccache stores objects built with a precompiled header only under this setting.
  CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime \
    flock "$build/.lock" ninja -C "$build" -j "$(nproc)" "$@" >&2
  eval "$(print_environment)"
}
