# Built by ./dev fuzzargs. It compiles the parser again, with coverage.
if(TARGET SPIRVRunLaunch AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(launch "${PROJECT_SOURCE_DIR}/runtime-check/Launch")
  add_executable(argument-fuzzer EXCLUDE_FROM_ALL
    ArgumentFuzzer.cpp "${launch}/ArgumentParser.cpp" "${launch}/Scalar.cpp" "${launch}/ValueType.cpp")
  spirv_legalize_use_llvm_headers(argument-fuzzer)
  set_target_properties(argument-fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")
  target_compile_options(argument-fuzzer PRIVATE -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -g1)
  target_link_options(argument-fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
  target_link_libraries(argument-fuzzer PRIVATE SPIRVRunLaunch LLVMSupport)
endif()
