# Links none of the passes: it judges what the plugin gives in `opt`.
add_executable(exhaust
  Case.cpp Checker.cpp Compounds.cpp Conversions.cpp Host.cpp Inputs.cpp Integers.cpp Main.cpp Probes.cpp Suites.cpp)
target_include_directories(exhaust PRIVATE "${PROJECT_SOURCE_DIR}/lib")
target_precompile_headers(exhaust PRIVATE <llvm/IR/IRBuilder.h> <llvm/IR/Module.h>)
if(SPIRV_LEGALIZE_SANITIZE)
  # This check reads a signature in front of the callee, which the JIT's code does not have.
  target_compile_options(exhaust PRIVATE -fno-sanitize=function)
endif()
spirv_legalize_link_llvm(exhaust BitWriter Core IRReader OrcJIT Support TargetParser native)
spirv_legalize_test_program(exhaust)
