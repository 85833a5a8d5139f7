cmake_minimum_required(VERSION 3.20)
project(Sums LANGUAGES C)

find_package(OpenCL REQUIRED)
find_package(SPIRVLegalize REQUIRED)

add_spirv_kernel(sum sum.c ENTRY sum LEGALIZE_OPTIONS --failures=state)

add_executable(sums main.c)
target_link_libraries(sums PRIVATE SPIRVLegalize::Launch OpenCL::OpenCL)
