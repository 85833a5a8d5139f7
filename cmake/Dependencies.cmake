# LLVM, its clang, SPIRV-Tools, the SPIR-V headers and musl's source are required. OpenCL adds spirv-run.

# LLVM's own version check wants the minor version too, so the range is tested here.
if(NOT LLVM_DIR)
  foreach(major 22 23 21 20 19 18)
    find_path(LLVM_DIR LLVMConfig.cmake PATHS "/usr/lib/llvm-${major}" PATH_SUFFIXES lib/cmake/llvm)
  endforeach()
endif()
find_package(LLVM REQUIRED CONFIG)
if(LLVM_VERSION_MAJOR LESS 18 OR LLVM_VERSION_MAJOR GREATER 23)
  message(FATAL_ERROR "Found LLVM ${LLVM_PACKAGE_VERSION}; set LLVM_DIR to an LLVM from 18 to 23")
endif()

# It compiles lib/Runtime, and this LLVM must be able to read the bitcode.
find_program(SPIRV_LEGALIZE_RUNTIME_CLANG NAMES clang-${LLVM_VERSION_MAJOR} clang NAMES_PER_DIR
  HINTS "${LLVM_TOOLS_BINARY_DIR}" REQUIRED)

find_path(SPIRV_LEGALIZE_MUSL obj/include/bits/alltypes.h HINTS ENV SPIRV_LEGALIZE_MUSL REQUIRED
  DOC "The source of musl 1.2.5, after `make ARCH=x86_64 obj/include/bits/alltypes.h`")

find_path(SPIRV_HEADERS_INCLUDE_DIR spirv/unified1/spirv.hpp HINTS "${SPIRV_LEGALIZE_SPIRV_TOOLS_ROOT}/include" REQUIRED)
find_path(SPIRV_TOOLS_INCLUDE_DIR spirv-tools/libspirv.h HINTS "${SPIRV_LEGALIZE_SPIRV_TOOLS_ROOT}/include" REQUIRED)
find_library(SPIRV_TOOLS_LIBRARY NAMES SPIRV-Tools-shared SPIRV-Tools NAMES_PER_DIR
  HINTS "${SPIRV_LEGALIZE_SPIRV_TOOLS_ROOT}/lib" REQUIRED)
find_program(PATCHELF_PROGRAM patchelf HINTS "${SPIRV_LEGALIZE_SPIRV_TOOLS_ROOT}/bin")

find_package(OpenCL QUIET)
if(NOT OpenCL_FOUND)
  message(STATUS "OpenCL not found: spirv-run, --run and --check are left out")
endif()
