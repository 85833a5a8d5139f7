# shellcheck shell=bash disable=SC2154
# Configures and builds $build.

# configure FOLDER OPTION...
configure() {
  need_build_dependencies
  export_tools
  local cc=clang-22 cxx=clang++-22
  ((llvm != 23)) || cc=$llvm_prefix/bin/clang cxx=$llvm_prefix/bin/clang++
  local folder=$1 options=(
    -DCMAKE_BUILD_TYPE=Release
    "-DCMAKE_CXX_FLAGS_RELEASE=-O$level -DNDEBUG"
    "-DCMAKE_C_COMPILER=$cc"
    "-DCMAKE_CXX_COMPILER=$cxx"
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
    "-DCMAKE_"{EXE,SHARED,MODULE}"_LINKER_FLAGS=-fuse-ld=lld"
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    "-DLLVM_DIR=$llvm_prefix/lib/cmake/llvm"
    "-DSPIRV_LEGALIZE_SPIRV_TOOLS_ROOT=$tools_prefix"
    "-DSPIRV_LEGALIZE_MUSL=$musl_source"
    -DSPIRV_LEGALIZE_WERROR=ON
    "${@:2}"
  )
  [[ $toolchain == debian ]] || options+=("-DCMAKE_PREFIX_PATH=$compilers_prefix")
  [[ -f $folder/.configured && $(<"$folder/.configured") == "${options[*]}" ]] && return
  cmake --fresh -S "$root" -B "$folder" -G Ninja --log-level=WARNING "${options[@]}" >&2
  echo "${options[*]}" >"$folder/.configured"
}

# Each target as one source, which reads LLVM's headers once.
as_one_source=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

configure_project() {
  local options=(
    "-DSPIRV_LEGALIZE_OPENCL_VENDORS=$pocl_prefix/etc/OpenCL/vendors"
    "-DSPIRV_LEGALIZE_SANITIZE=$sanitize"
    -DSPIRV_LEGALIZE_TESTS=ON
  )
  # pocl brings the translator of LLVM 19, which also reads the bitcode of 18.
  ((llvm > 19)) || options+=("-DSPIRV_LEGALIZE_TRANSLATOR=$pocl_prefix/bin/llvm-spirv-19")
  ((llvm != 20)) || options+=("-DSPIRV_LEGALIZE_TRANSLATOR=$deps/translator-21/tree/usr/bin/llvm-spirv-21")
  ((level)) || options+=("${as_one_source[@]}")
  configure "$build" "${options[@]}"
}

# run_ninja FOLDER [TARGET...]
run_ninja() {
  # ccache stores objects built with a precompiled header only under this setting.
  CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime \
    flock "$1/.lock" ninja -C "$1" -j "$(nproc)" "${@:2}" >&2
}

# build_project [TARGET...]
build_project() {
  configure_project
  run_ninja "$build" "$@"
  eval "$(print_environment)"
}
