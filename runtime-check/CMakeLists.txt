add_library(SPIRVRunLaunch STATIC
  Launch/ArgumentParser.cpp Launch/Files.cpp Launch/Launch.cpp Launch/Messages.cpp Launch/Scalar.cpp
  Launch/ValueType.cpp)
spirv_legalize_use_llvm_headers(SPIRVRunLaunch)
target_include_directories(SPIRVRunLaunch PUBLIC .)
target_include_directories(SPIRVRunLaunch SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(SPIRVRunLaunch PUBLIC CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_2_APIS)

# A driver brings its own LLVM and SPIRV-Tools, so this loads neither, and hides its copy of LLVMSupport.
add_executable(spirv-run
  Runner/Child.cpp Runner/DeviceRun.cpp Runner/Devices.cpp Runner/Kernels.cpp Runner/Main.cpp Runner/Options.cpp
  Runner/Check.cpp Runner/Reference.cpp Runner/Report.cpp)
spirv_legalize_use_llvm_headers(spirv-run)
target_link_libraries(spirv-run PRIVATE SPIRVRunLaunch SPIRVLegalizeClient LLVMOption LLVMTargetParser LLVMSupport OpenCL::OpenCL)
target_link_options(spirv-run PRIVATE LINKER:--as-needed LINKER:--gc-sections LINKER:--exclude-libs,ALL)
# A driver may need a newer C++ runtime than the system's, and gets its own only if none is loaded yet.
target_link_options(spirv-run PRIVATE -static-libstdc++ -static-libgcc
  $<$<BOOL:${SPIRV_LEGALIZE_SANITIZE}>:-static-libsan>)
install(TARGETS spirv-run DESTINATION bin)

# Shares no code with the passes, so that it can judge them.
add_executable(spirv-host-run
  Host/Allocation.cpp Host/ArithmeticBuiltins.cpp Host/BuiltinNames.cpp Host/Calls.cpp Host/CodeBuilder.cpp
  Host/CollectiveBuiltins.cpp Host/CompositeBuiltins.cpp Host/Failures.cpp Host/LibraryCalls.cpp
  Host/Constants.cpp Host/FloatOperations.cpp Host/Grid.cpp Host/HostRun.cpp Host/Input.cpp Host/Instructions.cpp
  Host/IntegerOperations.cpp Host/Layout.cpp Host/Main.cpp Host/Memory.cpp Host/MemoryBuiltins.cpp
  Host/QueryBuiltins.cpp Host/Translator.cpp)
target_link_libraries(spirv-host-run PRIVATE SPIRVRunLaunch ${CMAKE_DL_LIBS})
target_precompile_headers(spirv-host-run PRIVATE <llvm/IR/IRBuilder.h> <llvm/IR/Module.h>)
if(SPIRV_LEGALIZE_SANITIZE)
  # This check reads a signature in front of the callee, which the JIT's code does not have.
  target_compile_options(spirv-host-run PRIVATE -fno-sanitize=function)
endif()
spirv_legalize_link_llvm(spirv-host-run Core Demangle IRReader OrcJIT Support TargetParser native)
spirv_legalize_internal_program(spirv-host-run)
add_dependencies(spirv-run spirv-host-run)

set(vendors_link "${PROJECT_BINARY_DIR}/${SPIRV_LEGALIZE_LIBEXEC}/vendors")
file(REMOVE "${vendors_link}")
if(SPIRV_LEGALIZE_OPENCL_VENDORS)
  file(CREATE_LINK "${SPIRV_LEGALIZE_OPENCL_VENDORS}" "${vendors_link}" SYMBOLIC)
endif()
