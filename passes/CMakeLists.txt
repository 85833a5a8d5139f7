set(library "${PROJECT_SOURCE_DIR}/lib")
file(GLOB_RECURSE all_files CONFIGURE_DEPENDS "${library}/*.cpp" "${library}/*.h")
add_custom_command(OUTPUT layers.stamp DEPENDS ${all_files} ../cmake/CheckLayers.cmake VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=${library}" -P "${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake"
  COMMAND "${CMAKE_COMMAND}" -E touch layers.stamp)
add_custom_target(SPIRVLegalizeLayers ALL DEPENDS layers.stamp)

# The plugin neither reads files nor emits, so tools/ builds those parts.
set(sources ${all_files})
list(FILTER sources EXCLUDE REGEX "[.]h$|/lib/(Emit|Import/Inputs|Support/System)/[^/]*$|/lib/Runtime/")
add_library(SPIRVLegalizeObjects OBJECT Parameters.cpp Passes.cpp Pipeline.cpp ${sources})
target_include_directories(SPIRVLegalizeObjects PUBLIC ../include ../lib)
target_include_directories(SPIRVLegalizeObjects SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/lib/Runtime")
add_dependencies(SPIRVLegalizeObjects SPIRVLegalizeRuntime)
target_precompile_headers(SPIRVLegalizeObjects PRIVATE ../lib/Support/Precompiled.h)
spirv_legalize_use_llvm_headers(SPIRVLegalizeObjects)

# Names LLVM by path, so that a project need not find it too.
add_library(SPIRVLegalizePasses STATIC $<TARGET_OBJECTS:SPIRVLegalizeObjects>)
add_library(SPIRVLegalize::Passes ALIAS SPIRVLegalizePasses)
set_target_properties(SPIRVLegalizePasses PROPERTIES EXPORT_NAME Passes)
target_compile_features(SPIRVLegalizePasses INTERFACE cxx_std_17)
target_include_directories(SPIRVLegalizePasses
  INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")
target_include_directories(SPIRVLegalizePasses SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
if(TARGET LLVM)
  get_target_property(llvm_library LLVM LOCATION)
  target_link_libraries(SPIRVLegalizePasses INTERFACE "${llvm_library}")
endif()

# Links no LLVM: it takes its host's.
add_library(SPIRVLegalizePlugin MODULE Plugin.cpp)
add_library(SPIRVLegalize::Plugin ALIAS SPIRVLegalizePlugin)
set_target_properties(SPIRVLegalizePlugin PROPERTIES PREFIX "" OUTPUT_NAME SPIRVLegalize EXPORT_NAME Plugin)
target_compile_definitions(SPIRVLegalizePlugin PRIVATE SPIRV_LEGALIZE_VERSION="${PROJECT_VERSION}")
target_link_libraries(SPIRVLegalizePlugin PRIVATE SPIRVLegalizeObjects)
spirv_legalize_use_llvm_headers(SPIRVLegalizePlugin)

install(TARGETS SPIRVLegalizePasses SPIRVLegalizePlugin EXPORT SPIRVLegalizeTargets DESTINATION lib)
