# A user's project. With REPOSITORY it fetches spirv-legalize, and otherwise it finds an installed one.
cmake_minimum_required(VERSION 3.20)
project(Consumer C CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(SPIRVLegalize GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(SPIRVLegalize)
else()
  find_package(SPIRVLegalize 0.1 REQUIRED)
endif()

add_spirv_kernel(from-opencl scale.cl COMPILE_OPTIONS -DADDEND=1)
add_spirv_kernel(from-c widen.c OUTPUT modules/widen.spv LEGALIZE_OPTIONS --limb-bits=32)
add_spirv_kernel(from-ir square.ll)
add_spirv_kernel(from-several entry.cxx product.c ENTRY square)

add_library(product STATIC EXCLUDE_FROM_ALL product.c)
add_library(arithmetic INTERFACE)
target_link_libraries(arithmetic INTERFACE product)
target_compile_definitions(product INTERFACE HAS_PRODUCT)
add_spirv_kernel(from-library entry.cxx ENTRY square LIBRARIES arithmetic INCLUDE_DIRECTORIES .
  CXX_OPTIONS -std=c++20 -includeneeds.h C_OPTIONS -std=c11)
add_spirv_kernel(forgetful forgetful.cl)
set_target_properties(forgetful PROPERTIES EXCLUDE_FROM_ALL ON)

add_executable(version version.c)
target_link_libraries(version PRIVATE SPIRVLegalize::C)
add_executable(pipeline-user EXCLUDE_FROM_ALL PipelineUser.cpp)
target_link_libraries(pipeline-user PRIVATE SPIRVLegalize::Passes)
