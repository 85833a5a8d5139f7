find_package(Threads REQUIRED)
add_executable(c-api-test CApiTest.c)
target_link_libraries(c-api-test PRIVATE SPIRVLegalize::C Threads::Threads)
spirv_legalize_test_program(c-api-test)

add_executable(pipeline-user PipelineUser.cpp)
target_link_libraries(pipeline-user PRIVATE SPIRVLegalize::Passes)
spirv_legalize_link_llvm(pipeline-user IRReader Passes)
spirv_legalize_test_program(pipeline-user)
