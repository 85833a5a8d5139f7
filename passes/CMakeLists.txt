set(folders Check Cpu Floats Limbs Lower Pointers Prepare Rewrite Support Target WorkGroup Workarounds)
list(TRANSFORM folders PREPEND ../lib/)
list(TRANSFORM folders APPEND /*.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${folders})
add_library(SPIRVLegalizeObjects OBJECT Parameters.cpp Passes.cpp Pipeline.cpp ${sources})
target_include_directories(SPIRVLegalizeObjects PUBLIC ../include ../lib)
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
