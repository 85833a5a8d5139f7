if(LLVM_VERSION_MAJOR GREATER_EQUAL 20 AND "SPIRV" IN_LIST LLVM_TARGETS_TO_BUILD)
  set(has_backend 1)
  set(backend SPIRV)
else()
  set(has_backend 0)
endif()

add_custom_command(OUTPUT Options.inc DEPENDS ../tools/client/Options.td VERBATIM
  COMMAND llvm-tblgen -gen-opt-parser-defs "${PROJECT_SOURCE_DIR}/tools/client/Options.td" -I "${LLVM_INCLUDE_DIR}" -o Options.inc)

add_library(SPIRVLegalizeClient STATIC Options.inc
  client/Compile.cpp client/OptionTable.cpp client/Report.cpp client/Settings.cpp
  ../lib/Emit/Binary.cpp ../lib/Emit/Emitters.cpp ../lib/Kernel/Faults.cpp
  ../lib/Support/Problem.cpp ../lib/Support/System/Files.cpp ../lib/Support/System/Process.cpp)
# The engine has these from the passes too, so they must stay objects of their own.
set_source_files_properties(../lib/Support/Problem.cpp ../lib/Kernel/Faults.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(SPIRVLegalizeClient PUBLIC . ../include ../lib)
target_include_directories(SPIRVLegalizeClient SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}" "${SPIRV_HEADERS_INCLUDE_DIR}")
target_compile_definitions(SPIRVLegalizeClient PUBLIC SPIRV_LEGALIZE_HAS_BACKEND=${has_backend}
  SPIRV_LEGALIZE_LIBEXEC="${SPIRV_LEGALIZE_LIBEXEC}" SPIRV_LEGALIZE_VERSION="${PROJECT_VERSION}")
spirv_legalize_use_llvm_headers(SPIRVLegalizeClient)

# The engine holds its own LLVM and exports none of it, so that it loads beside any other.
file(GLOB engine CONFIGURE_DEPENDS engine/*.cpp ../lib/Emit/*.cpp ../lib/Import/Inputs/*.cpp)
list(FILTER engine EXCLUDE REGEX "/Emit/(Binary|Emitters)[.]cpp$")
add_library(SPIRVLegalizeEngine SHARED ${engine})
add_library(SPIRVLegalize::LibSpirv ALIAS SPIRVLegalizeEngine)
set_target_properties(SPIRVLegalizeEngine PROPERTIES OUTPUT_NAME spirv EXPORT_NAME LibSpirv
  INSTALL_RPATH "$ORIGIN/../${SPIRV_LEGALIZE_LIBEXEC}")
target_include_directories(SPIRVLegalizeEngine PRIVATE ../passes
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")
spirv_legalize_use_llvm_headers(SPIRVLegalizeEngine)
llvm_map_components_to_libnames(components BitWriter Demangle IRReader Linker Object Option Passes ScalarOpts Target ${backend})
target_link_libraries(SPIRVLegalizeEngine PRIVATE SPIRVLegalizeClient SPIRVLegalizeObjects ${components} ${CMAKE_DL_LIBS})
target_link_options(SPIRVLegalizeEngine PRIVATE LINKER:--as-needed LINKER:--gc-sections LINKER:-z,nodelete
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/engine/exports.map")
if(SPIRV_LEGALIZE_STANDALONE)
  target_link_options(SPIRVLegalizeEngine PRIVATE -static-libstdc++ -static-libgcc)
else()
  set_property(TARGET SPIRVLegalizeEngine APPEND PROPERTY INSTALL_RPATH "${LLVM_LIBRARY_DIR}")
endif()

# lib/Emit/BackendState.cpp says why.
if(has_backend AND LLVM_VERSION_MAJOR LESS 23)
  set(state _ZN4llvm19SPIRVModuleAnalysis3MAIE)
  get_target_property(archive LLVMSPIRVCodeGen LOCATION)
  execute_process(COMMAND "${CMAKE_NM}" --portability --defined-only "${archive}" OUTPUT_VARIABLE symbols ERROR_QUIET)
  if(NOT symbols MATCHES "${state} [BD] [0-9a-f]+ ([0-9a-f]+)")
    message(FATAL_ERROR "${CMAKE_NM} does not show the size of ${state} in ${archive}")
  endif()
  target_compile_definitions(SPIRVLegalizeEngine PRIVATE
    SPIRV_LEGALIZE_BACKEND_STATE="${state}" SPIRV_LEGALIZE_BACKEND_STATE_BYTES=0x${CMAKE_MATCH_1})
endif()

target_include_directories(SPIRVLegalizeEngine SYSTEM PRIVATE "${SPIRV_TOOLS_INCLUDE_DIR}")
# A library that the system does not provide goes along with the engine. It gets a name of its own, or else a host
# that has loaded another SPIRV-Tools, as Julia does, would validate with that one.
set(spirv_tools "${SPIRV_TOOLS_LIBRARY}")
if(spirv_tools MATCHES "[.]so$" AND NOT spirv_tools MATCHES "^/usr/lib")
  if(PATCHELF_PROGRAM)
    set(spirv_tools "${PROJECT_BINARY_DIR}/${SPIRV_LEGALIZE_LIBEXEC}/libspirv-legalize-SPIRV-Tools.so")
    execute_process(COMMAND "${PATCHELF_PROGRAM}" --set-soname libspirv-legalize-SPIRV-Tools.so
      --output "${spirv_tools}" "${SPIRV_TOOLS_LIBRARY}" COMMAND_ERROR_IS_FATAL ANY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${SPIRV_TOOLS_LIBRARY}")
  endif()
  install(FILES "${spirv_tools}" DESTINATION "${SPIRV_LEGALIZE_LIBEXEC}")
endif()
target_link_libraries(SPIRVLegalizeEngine PRIVATE "${spirv_tools}")

add_executable(spirv-legalize-worker worker/Main.cpp)
target_link_libraries(spirv-legalize-worker PRIVATE SPIRVLegalizeEngine)
spirv_legalize_internal_program(spirv-legalize-worker)
set_property(TARGET spirv-legalize-worker PROPERTY INSTALL_RPATH "$ORIGIN/../../lib")

# The clients hold their own small part of LLVM, so that they start at once and load beside any other LLVM.
add_executable(spirv-legalize spirv-legalize/CommandLine.cpp spirv-legalize/Main.cpp)
add_library(SPIRVLegalizeC SHARED c-api/CApi.cpp)
set_target_properties(SPIRVLegalizeC PROPERTIES OUTPUT_NAME spirv-legalize SOVERSION 0 EXPORT_NAME C)
target_include_directories(SPIRVLegalizeC PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")
target_link_options(SPIRVLegalizeC PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c-api/exports.map")
foreach(client spirv-legalize SPIRVLegalizeC)
  spirv_legalize_use_llvm_headers(${client})
  target_link_libraries(${client} PRIVATE SPIRVLegalizeClient LLVMOption LLVMTargetParser LLVMSupport ${CMAKE_DL_LIBS})
  target_link_options(${client} PRIVATE LINKER:--as-needed LINKER:--gc-sections)
  if(SPIRV_LEGALIZE_STANDALONE)
    target_link_options(${client} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
  add_dependencies(${client} spirv-legalize-worker)
endforeach()
add_executable(SPIRVLegalize::spirv-legalize ALIAS spirv-legalize)
add_library(SPIRVLegalize::C ALIAS SPIRVLegalizeC)
# launch.h has no library.
add_library(SPIRVLegalizeLaunch INTERFACE)
add_library(SPIRVLegalize::Launch ALIAS SPIRVLegalizeLaunch)
set_target_properties(SPIRVLegalizeLaunch PROPERTIES EXPORT_NAME Launch)
target_include_directories(SPIRVLegalizeLaunch INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")
install(TARGETS spirv-legalize SPIRVLegalizeC SPIRVLegalizeEngine SPIRVLegalizeLaunch EXPORT SPIRVLegalizeTargets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib)

set(translator_link "${PROJECT_BINARY_DIR}/${SPIRV_LEGALIZE_LIBEXEC}/llvm-spirv-${LLVM_VERSION_MAJOR}")
file(REMOVE "${translator_link}")
if(SPIRV_LEGALIZE_TRANSLATOR)
  file(CREATE_LINK "${SPIRV_LEGALIZE_TRANSLATOR}" "${translator_link}" SYMBOLIC)
endif()
