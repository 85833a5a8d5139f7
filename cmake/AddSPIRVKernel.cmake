# add_spirv_kernel(<target> <source>... [ENTRY <function>...] [OUTPUT <file>] [LIBRARIES <library target>...]
#                  [INCLUDE_DIRECTORIES <folder>...] [COMPILE_OPTIONS <option>...] [C_OPTIONS <option>...]
#                  [CXX_OPTIONS <option>...] [OPENCL_OPTIONS <option>...] [LEGALIZE_OPTIONS <option>...]
#                  [ALLOW_UNDEFINED])
#
# Takes OpenCL C, C, C++, LLVM IR and archives of bitcode to one validated module, by default <target>.spv in the current
# build folder. The target's property SPIRV_FILE holds its path.

cmake_policy(VERSION 3.20)

# Appends to <flags> the include folders and definitions in the properties of <library> that start with <prefix>.
macro(_spirv_kernel_take_flags flags library prefix)
  set(folder_list "$<TARGET_PROPERTY:${library},${prefix}INCLUDE_DIRECTORIES>")
  set(definition_list "$<TARGET_PROPERTY:${library},${prefix}COMPILE_DEFINITIONS>")
  list(APPEND ${flags} "$<$<BOOL:${folder_list}>:-I$<JOIN:${folder_list},$<SEMICOLON>-I>>"
    "$<$<BOOL:${definition_list}>:-D$<JOIN:${definition_list},$<SEMICOLON>-D>>")
endmacro()

# Compiles <source> to <ir> with the further arguments, and with the options that add_spirv_kernel was given.
function(_spirv_kernel_compile source ir)
  # A newer clang writes bitcode that this build cannot read.
  find_program(SPIRV_LEGALIZE_CLANG NAMES "clang-${SPIRV_LEGALIZE_LLVM_VERSION}" clang
    HINTS "${SPIRV_LEGALIZE_LLVM_TOOLS}" REQUIRED)
  if(source MATCHES "[.]cl(cpp)?$")
    set(language OPENCL)
  elseif(source MATCHES "[.]c$")
    set(language C)
  else()
    set(language CXX)
  endif()
  add_custom_command(OUTPUT "${ir}"
    COMMAND "${SPIRV_LEGALIZE_CLANG}" -O2 ${ARGN} ${arg_COMPILE_OPTIONS} ${arg_${language}_OPTIONS}
      -c -emit-llvm -MD -MF "${ir}.d" "${source}" -o "${ir}"
    DEPENDS "${source}" DEPFILE "${ir}.d" VERBATIM COMMAND_EXPAND_LISTS)
endfunction()

# Compiles the C and C++ of the library targets, and of those that they link with, into one archive. Sets <result> to its
# path, or to nothing if they have only headers.
function(_spirv_kernel_archive result stem)
  set(waiting ${ARGN})
  set(seen "")
  set(members "")
  while(waiting)
    list(POP_FRONT waiting library)
    if(NOT TARGET "${library}" OR library IN_LIST seen)
      continue()
    endif()
    list(APPEND seen "${library}")
    foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES SOURCES SOURCE_DIR)
      get_property(${property} TARGET "${library}" PROPERTY ${property})
    endforeach()
    list(APPEND waiting ${LINK_LIBRARIES} ${INTERFACE_LINK_LIBRARIES})
    set(flags ${folders})
    _spirv_kernel_take_flags(flags "${library}" "")
    list(FILTER SOURCES INCLUDE REGEX "[.](c|cc|cpp|cxx|C)$")
    foreach(source IN LISTS SOURCES)
      get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${SOURCE_DIR}")
      list(LENGTH members index)
      list(APPEND members "${stem}.library.${index}.spirv.bc")
      _spirv_kernel_compile("${source}" "${stem}.library.${index}.spirv.bc" ${flags})
    endforeach()
  endwhile()
  set(${result} "" PARENT_SCOPE)
  if(members)
    add_custom_command(OUTPUT "${stem}.spirv.a" DEPENDS ${members} VERBATIM
      COMMAND "${CMAKE_COMMAND}" -E rm -f "${stem}.spirv.a"
      COMMAND "${CMAKE_AR}" qcS "${stem}.spirv.a" ${members})
    set(${result} "${stem}.spirv.a" PARENT_SCOPE)
  endif()
endfunction()

function(add_spirv_kernel target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALLOW_UNDEFINED" "OUTPUT"
    "ENTRY;LIBRARIES;INCLUDE_DIRECTORIES;COMPILE_OPTIONS;C_OPTIONS;CXX_OPTIONS;OPENCL_OPTIONS;LEGALIZE_OPTIONS")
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
  if(NOT arg_ALLOW_UNDEFINED)
    list(APPEND arg_LEGALIZE_OPTIONS --no-undefined)
  endif()

  set(folders "")
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    get_filename_component(folder "${folder}" ABSOLUTE)
    list(APPEND folders "-I${folder}")
  endforeach()
  set(flags ${folders})
  foreach(library IN LISTS arg_LIBRARIES)
    if(NOT TARGET "${library}")
      message(FATAL_ERROR "add_spirv_kernel(${target}): '${library}' is no target; define it before this call")
    endif()
    _spirv_kernel_take_flags(flags "${library}" INTERFACE_)
  endforeach()
  _spirv_kernel_archive(archive "${CMAKE_CURRENT_BINARY_DIR}/${target}" ${arg_LIBRARIES})

  set(inputs "")
  set(retarget "")
  if(archive)
    set(retarget --mtriple=spirv64)
  endif()
  foreach(source IN LISTS sources)
    get_filename_component(source "${source}" ABSOLUTE)
    if(source MATCHES "[.](ll|bc|a|rlib)$")
      list(APPEND inputs "${source}")
      continue()
    endif()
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
    list(APPEND inputs "${CMAKE_CURRENT_BINARY_DIR}/${target}.${index}.spirv.bc")
    _spirv_kernel_compile("${source}" "${CMAKE_CURRENT_BINARY_DIR}/${target}.${index}.spirv.bc" ${language} ${flags})
  endforeach()
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
    COMMAND SPIRVLegalize::spirv-legalize ${inputs} ${archive} -o "${output}" ${retarget} ${arg_ENTRY}
      ${arg_LEGALIZE_OPTIONS}
    DEPENDS ${inputs} ${archive} SPIRVLegalize::spirv-legalize VERBATIM COMMAND_EXPAND_LISTS)
  add_custom_target(${target} ALL DEPENDS "${output}")
  set_target_properties(${target} PROPERTIES SPIRV_FILE "${output}")
endfunction()
