# add_spirv_kernel(<target> <source> [OUTPUT <file>] [COMPILE_OPTIONS <option>...] [LEGALIZE_OPTIONS <option>...])
#
# Takes OpenCL C, C or LLVM IR to a validated module, by default <target>.spv in the current build folder. The
# target's property SPIRV_FILE holds its path.

cmake_policy(VERSION 3.20)

function(add_spirv_kernel target source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "OUTPUT" "COMPILE_OPTIONS;LEGALIZE_OPTIONS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "add_spirv_kernel(${target}): unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_OUTPUT)
    set(arg_OUTPUT "${target}.spv")
  endif()
  get_filename_component(source "${source}" ABSOLUTE)
  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(output_folder "${output}" DIRECTORY)

  set(ir "${source}")
  if(NOT source MATCHES "[.](ll|bc)$")
    # A newer clang writes bitcode that this build cannot read.
    find_program(SPIRV_LEGALIZE_CLANG NAMES "clang-${SPIRV_LEGALIZE_LLVM_VERSION}" clang
      HINTS "${SPIRV_LEGALIZE_LLVM_TOOLS}" REQUIRED)
    set(ir "${CMAKE_CURRENT_BINARY_DIR}/${target}.spirv.bc")
    if(source MATCHES "[.]cl$")
      list(PREPEND arg_COMPILE_OPTIONS -cl-std=CL3.0)
    endif()
    add_custom_command(OUTPUT "${ir}"
      COMMAND "${SPIRV_LEGALIZE_CLANG}" --target=spirv64 -O2 ${arg_COMPILE_OPTIONS}
        -c -emit-llvm -MD -MF "${ir}.d" "${source}" -o "${ir}"
      DEPENDS "${source}" DEPFILE "${ir}.d" VERBATIM COMMAND_EXPAND_LISTS)
  endif()
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
    COMMAND SPIRVLegalize::spirv-legalize "${ir}" -o "${output}" ${arg_LEGALIZE_OPTIONS}
    DEPENDS "${ir}" SPIRVLegalize::spirv-legalize VERBATIM COMMAND_EXPAND_LISTS)
  add_custom_target(${target} ALL DEPENDS "${output}")
  set_target_properties(${target} PROPERTIES SPIRV_FILE "${output}")
endfunction()
