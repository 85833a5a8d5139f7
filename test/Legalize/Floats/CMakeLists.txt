add_executable(check-floats CheckFloats.cpp ../../Exhaustive/Host.cpp)
target_include_directories(check-floats PRIVATE ../../Exhaustive)
target_link_libraries(check-floats PRIVATE SPIRVLegalizeObjects)
if(SPIRV_LEGALIZE_SANITIZE)
  # This check reads a signature in front of the callee, which the JIT's code does not have.
  target_compile_options(check-floats PRIVATE -fno-sanitize=function)
endif()
spirv_legalize_link_llvm(check-floats Demangle OrcJIT Passes ScalarOpts native)
spirv_legalize_test_program(check-floats)
