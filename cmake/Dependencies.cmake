# LLVM is required. SPIRV-Tools adds validation and disassembly; OpenCL adds spirv-run. Both need the
# SPIR-V headers.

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

find_path(SPIRV_HEADERS_INCLUDE_DIR spirv/unified1/spirv.hpp HINTS "${SPIRV_LEGALIZE_SPIRV_TOOLS_ROOT}/include")
find_path(SPIRV_TOOLS_INCLUDE_DIR spirv-tools/libspirv.h HINTS "${SPIRV_LEGALIZE_SPIRV_TOOLS_ROOT}/include")
find_library(SPIRV_TOOLS_LIBRARY NAMES SPIRV-Tools-shared SPIRV-Tools NAMES_PER_DIR
  HINTS "${SPIRV_LEGALIZE_SPIRV_TOOLS_ROOT}/lib")
find_program(PATCHELF_PROGRAM patchelf HINTS "${SPIRV_LEGALIZE_SPIRV_TOOLS_ROOT}/bin")
if(SPIRV_HEADERS_INCLUDE_DIR AND SPIRV_TOOLS_INCLUDE_DIR AND SPIRV_TOOLS_LIBRARY)
  set(SPIRV_TOOLS_FOUND TRUE)
else()
  message(STATUS "SPIRV-Tools or the SPIR-V headers not found: spirv-legalize will need --no-validate")
endif()

find_package(OpenCL QUIET)
if(NOT OpenCL_FOUND OR NOT SPIRV_HEADERS_INCLUDE_DIR)
  set(OpenCL_FOUND FALSE)
  message(STATUS "OpenCL or the SPIR-V headers not found: spirv-run, --run and --check are left out")
endif()
