# What the project's targets share. The build folder has the layout of an installed tree, so that the programs
# find each other the same way in both.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(SPIRV_LEGALIZE_LIBEXEC "libexec/spirv-legalize")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${SPIRV_LEGALIZE_LIBEXEC}")

if(SPIRV_LEGALIZE_TESTS)
  # Our own assertions stay on. LLVM's ABI does not depend on NDEBUG.
  string(REPLACE "-O3 -DNDEBUG" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  add_custom_target(test-programs)
endif()

add_compile_options(-Wall -Wextra "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>")
if(SPIRV_LEGALIZE_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
if(SPIRV_LEGALIZE_SANITIZE)
  # A shared runtime, because the plugin and the C library load into programs that have none.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all -g1 -O1)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" "-print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so"
    OUTPUT_VARIABLE SPIRV_LEGALIZE_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
  get_filename_component(runtime_dir "${SPIRV_LEGALIZE_SANITIZER_RUNTIME}" DIRECTORY)
  add_link_options(-fsanitize=address,undefined -shared-libsan "-Wl,-rpath,${runtime_dir}")
endif()

# Compiles TARGET against LLVM's headers, and links nothing.
function(spirv_legalize_use_llvm_headers target)
  target_include_directories(${target} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  if(NOT LLVM_ENABLE_RTTI)
    target_compile_options(${target} PRIVATE -fno-rtti)
  endif()
endfunction()

# Links TARGET with LLVM's shared library or, where there is none, with the components named.
function(spirv_legalize_link_llvm target)
  spirv_legalize_use_llvm_headers(${target})
  if(TARGET LLVM AND NOT SPIRV_LEGALIZE_STANDALONE)
    target_link_libraries(${target} PRIVATE LLVM)
  else()
    llvm_map_components_to_libnames(libraries ${ARGN})
    target_link_libraries(${target} PRIVATE ${libraries})
  endif()
endfunction()

# Puts a program that only our own tools start into libexec.
function(spirv_legalize_internal_program target)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${SPIRV_LEGALIZE_LIBEXEC}"
    INSTALL_RPATH "$ORIGIN")
  if(SPIRV_LEGALIZE_STANDALONE)
    target_link_options(${target} PRIVATE LINKER:--as-needed LINKER:--gc-sections)
    install(TARGETS ${target} DESTINATION "${SPIRV_LEGALIZE_LIBEXEC}"
      RUNTIME_DEPENDENCIES DIRECTORIES "${LLVM_LIBRARY_DIR}"
        PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|rt|pthread|spirv)[.])" "SPIRV-Tools"
      LIBRARY DESTINATION "${SPIRV_LEGALIZE_LIBEXEC}")
  else()
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "${LLVM_LIBRARY_DIR}")
    install(TARGETS ${target} DESTINATION "${SPIRV_LEGALIZE_LIBEXEC}")
  endif()
endfunction()

# Makes TARGET a program that the tests run by its name.
function(spirv_legalize_test_program target)
  set_target_properties(${target} PROPERTIES
    EXCLUDE_FROM_ALL ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")
  add_dependencies(test-programs ${target})
endfunction()
