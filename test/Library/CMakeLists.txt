find_package(Threads REQUIRED)
add_executable(c-api-test CApiTest.c)
target_link_libraries(c-api-test PRIVATE SPIRVLegalize::C Threads::Threads)
spirv_legalize_test_program(c-api-test)

add_executable(pipeline-user PipelineUser.cpp)
target_link_libraries(pipeline-user PRIVATE SPIRVLegalize::Passes)
spirv_legalize_link_llvm(pipeline-user IRReader Passes)
spirv_legalize_test_program(pipeline-user)

add_executable(libspirv-test LibSpirvTest.c)
target_link_libraries(libspirv-test PRIVATE SPIRVLegalize::LibSpirv Threads::Threads)
# mallinfo2 needs glibc 2.33.
target_compile_options(libspirv-test PRIVATE -Wno-deprecated-declarations)
spirv_legalize_test_program(libspirv-test)
