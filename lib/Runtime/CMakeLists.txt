# The device's C library becomes one module of bitcode, and that a list of bytes which Import/Library.cpp includes.
# A driver optimizes it again, so its loops stay plain. No function of it may become a call of itself.
set(flags --target=x86_64-linux-gnu -ffreestanding -fno-builtin -fno-math-errno -fno-strict-aliasing
  -fno-stack-protector -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -ffp-contract=off -O1 -Wall -Wextra)
file(GLOB sources CONFIGURE_DEPENDS *.c)
set(modules)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_custom_command(OUTPUT ${name}.bc DEPENDS "${source}" VERBATIM
    COMMAND "${SPIRV_LEGALIZE_RUNTIME_CLANG}" ${flags} -c -emit-llvm "${source}" -o ${name}.bc)
  list(APPEND modules ${name}.bc)
endforeach()
add_custom_command(OUTPUT RuntimeBitcode.inc DEPENDS ${modules} "${PROJECT_SOURCE_DIR}/cmake/ListBytes.cmake" VERBATIM
  COMMAND llvm-link ${modules} -o runtime.bc
  COMMAND "${CMAKE_COMMAND}" -DINPUT=runtime.bc -DOUTPUT=RuntimeBitcode.inc -P "${PROJECT_SOURCE_DIR}/cmake/ListBytes.cmake")
add_custom_target(SPIRVLegalizeRuntime DEPENDS RuntimeBitcode.inc)
