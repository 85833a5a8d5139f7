cmake_minimum_required(VERSION 3.20)
project(SPIRVLegalize VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Turns optimized LLVM IR into IR that OpenCL SPIR-V can express")

option(SPIRV_LEGALIZE_TESTS "Build the tests" OFF)
option(SPIRV_LEGALIZE_WERROR "Treat compiler warnings as errors" OFF)
option(SPIRV_LEGALIZE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(SPIRV_LEGALIZE_STANDALONE "Link LLVM statically, and install the other libraries beside the worker" OFF)
set(SPIRV_LEGALIZE_SPIRV_TOOLS_ROOT "" CACHE PATH "The prefix that holds SPIRV-Tools")
set(SPIRV_LEGALIZE_OPENCL_VENDORS "" CACHE PATH "OpenCL .icd files for the tools in the build folder")
set(SPIRV_LEGALIZE_TRANSLATOR "" CACHE FILEPATH "The llvm-spirv for the tools in the build folder")

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(lib/Runtime)
add_subdirectory(passes)
add_subdirectory(tools)
if(OpenCL_FOUND)
  add_subdirectory(runtime-check)
endif()
if(SPIRV_LEGALIZE_TESTS)
  add_subdirectory(test)
endif()

set(SPIRV_LEGALIZE_LLVM_VERSION "${LLVM_VERSION_MAJOR}" CACHE INTERNAL "")
set(SPIRV_LEGALIZE_LLVM_TOOLS "${LLVM_TOOLS_BINARY_DIR}" CACHE INTERNAL "")
include(cmake/AddSPIRVKernel.cmake)
include(cmake/Package.cmake)
