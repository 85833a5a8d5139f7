if(LLVM_VERSION_MAJOR GREATER_EQUAL 20 AND "SPIRV" IN_LIST LLVM_TARGETS_TO_BUILD)
  set(has_backend 1)
  set(backend SPIRV)
else()
  set(has_backend 0)
endif()

add_custom_command(OUTPUT Options.inc DEPENDS ../lib/Client/Options.td VERBATIM
  COMMAND llvm-tblgen -gen-opt-parser-defs "${PROJECT_SOURCE_DIR}/lib/Client/Options.td" -I "${LLVM_INCLUDE_DIR}" -o Options.inc)

add_library(SPIRVLegalizeClient STATIC Options.inc
  ../lib/Client/Compile.cpp ../lib/Client/Emitters.cpp ../lib/Client/Files.cpp ../lib/Client/Report.cpp
  ../lib/Client/OptionTable.cpp ../lib/Client/Process.cpp ../lib/Client/Settings.cpp
  ../lib/Support/Problem.cpp ../lib/Target/Faults.cpp)
# The worker has these from the passes too, so they must stay objects of their own.
set_source_files_properties(../lib/Support/Problem.cpp ../lib/Target/Faults.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(SPIRVLegalizeClient PUBLIC ../include ../lib)
target_include_directories(SPIRVLegalizeClient SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(SPIRVLegalizeClient PUBLIC SPIRV_LEGALIZE_HAS_BACKEND=${has_backend}
  SPIRV_LEGALIZE_LIBEXEC="${SPIRV_LEGALIZE_LIBEXEC}" SPIRV_LEGALIZE_VERSION="${PROJECT_VERSION}")
spirv_legalize_use_llvm_headers(SPIRVLegalizeClient)

add_executable(spirv-legalize-worker worker/Worker.cpp
  ../lib/Emit/Backend.cpp ../lib/Emit/Expectations.cpp ../lib/Emit/Link.cpp ../lib/Emit/Reader.cpp
  ../lib/Emit/Retarget.cpp ../lib/Emit/Translator.cpp)
target_include_directories(spirv-legalize-worker PRIVATE ../passes)
target_link_libraries(spirv-legalize-worker PRIVATE SPIRVLegalizeClient SPIRVLegalizeObjects)
spirv_legalize_link_llvm(spirv-legalize-worker BitWriter Demangle IRReader Linker Option Passes ScalarOpts Target ${backend})
spirv_legalize_internal_program(spirv-legalize-worker)
if(SPIRV_TOOLS_FOUND)
  target_sources(spirv-legalize-worker PRIVATE
    ../lib/Emit/Binary.cpp ../lib/Emit/CheckBinary.cpp ../lib/Emit/DebugInfo.cpp ../lib/Emit/Requirements.cpp
    ../lib/Emit/Tables.cpp ../lib/Emit/Validator.cpp ../lib/Emit/Version.cpp)
  target_include_directories(spirv-legalize-worker SYSTEM PRIVATE "${SPIRV_TOOLS_INCLUDE_DIR}" "${SPIRV_HEADERS_INCLUDE_DIR}")
  target_link_libraries(spirv-legalize-worker PRIVATE "${SPIRV_TOOLS_LIBRARY}")
  # A library that the system does not provide goes along with the worker.
  if(SPIRV_TOOLS_LIBRARY MATCHES "[.]so$" AND NOT SPIRV_TOOLS_LIBRARY MATCHES "^/usr/lib")
    install(FILES "${SPIRV_TOOLS_LIBRARY}" DESTINATION "${SPIRV_LEGALIZE_LIBEXEC}")
  endif()
else()
  target_sources(spirv-legalize-worker PRIVATE ../lib/Emit/NoValidator.cpp)
endif()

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
install(TARGETS spirv-legalize SPIRVLegalizeC EXPORT SPIRVLegalizeTargets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib)

set(translator_link "${PROJECT_BINARY_DIR}/${SPIRV_LEGALIZE_LIBEXEC}/translator")
file(REMOVE "${translator_link}")
if(SPIRV_LEGALIZE_TRANSLATOR_DIR)
  file(CREATE_LINK "${SPIRV_LEGALIZE_TRANSLATOR_DIR}" "${translator_link}" SYMBOLIC)
endif()
