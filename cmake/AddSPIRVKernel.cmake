# add_spirv_kernel(<target> <source>... [ENTRY <function>...] [OUTPUT <file>] [COMPILE_OPTIONS <option>...]
#                  [LEGALIZE_OPTIONS <option>...])
#
# Takes OpenCL C, C, C++ and LLVM IR to one validated module, by default <target>.spv in the current build folder. The
# target's property SPIRV_FILE holds its path.

cmake_policy(VERSION 3.20)

function(add_spirv_kernel target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT" "ENTRY;COMPILE_OPTIONS;LEGALIZE_OPTIONS")
  set(sources ${arg_UNPARSED_ARGUMENTS})
  set(unknown ${sources})
  list(FILTER unknown EXCLUDE REGEX "[.]|^[$]<")
  if(unknown OR NOT sources)
    message(FATAL_ERROR "add_spirv_kernel(${target}): no source, or unknown arguments: ${unknown}")
  endif()
  if(NOT arg_OUTPUT)
    set(arg_OUTPUT "${target}.spv")
  endif()
  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(output_folder "${output}" DIRECTORY)
  list(LENGTH sources count)
  list(TRANSFORM arg_ENTRY PREPEND --entry=)

  set(inputs "")
  set(retarget "")
  foreach(source IN LISTS sources)
    get_filename_component(source "${source}" ABSOLUTE)
    if(source MATCHES "[.](ll|bc)$")
      list(APPEND inputs "${source}")
      continue()
    endif()
    # A newer clang writes bitcode that this build cannot read.
    find_program(SPIRV_LEGALIZE_CLANG NAMES "clang-${SPIRV_LEGALIZE_LLVM_VERSION}" clang
      HINTS "${SPIRV_LEGALIZE_LLVM_TOOLS}" REQUIRED)
    if(source MATCHES "[.]cl$")
      set(language --target=spirv64 -cl-std=CL3.0)
    elseif(source MATCHES "[.]clcpp$" OR (count EQUAL 1 AND NOT arg_ENTRY))
      set(language --target=spirv64)
    else()
      # The host's target brings its headers and __int128.
      set(language "")
      set(retarget --mtriple=spirv64)
    endif()
    list(LENGTH inputs index)
    set(ir "${CMAKE_CURRENT_BINARY_DIR}/${target}.${index}.spirv.bc")
    add_custom_command(OUTPUT "${ir}"
      COMMAND "${SPIRV_LEGALIZE_CLANG}" ${language} -O2 ${arg_COMPILE_OPTIONS}
        -c -emit-llvm -MD -MF "${ir}.d" "${source}" -o "${ir}"
      DEPENDS "${source}" DEPFILE "${ir}.d" VERBATIM COMMAND_EXPAND_LISTS)
    list(APPEND inputs "${ir}")
  endforeach()
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
    COMMAND SPIRVLegalize::spirv-legalize ${inputs} -o "${output}" ${retarget} ${arg_ENTRY} ${arg_LEGALIZE_OPTIONS}
    DEPENDS ${inputs} SPIRVLegalize::spirv-legalize VERBATIM COMMAND_EXPAND_LISTS)
  add_custom_target(${target} ALL DEPENDS "${output}")
  set_target_properties(${target} PROPERTIES SPIRV_FILE "${output}")
endfunction()
