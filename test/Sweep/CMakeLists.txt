add_executable(list-intrinsics ListIntrinsics.cpp ../../lib/Kernel/Intrinsics.cpp)
target_include_directories(list-intrinsics PRIVATE ../../include ../../lib)
spirv_legalize_link_llvm(list-intrinsics Core Support)
spirv_legalize_test_program(list-intrinsics)
