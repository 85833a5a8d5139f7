# The passes link no LLVM: the plugin takes its host's, and a user of the library brings one.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  ../lib/Limbs/*.cpp ../lib/Lower/*.cpp ../lib/Rewrite/*.cpp ../lib/Support/*.cpp ../lib/Target/*.cpp)
add_library(SPIRVLegalizePasses STATIC Passes.cpp Pipeline.cpp ${sources})
add_library(SPIRVLegalize::Passes ALIAS SPIRVLegalizePasses)
set_target_properties(SPIRVLegalizePasses PROPERTIES EXPORT_NAME Passes)
target_compile_features(SPIRVLegalizePasses PUBLIC cxx_std_17)
target_include_directories(SPIRVLegalizePasses PRIVATE ../lib
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")
target_precompile_headers(SPIRVLegalizePasses PRIVATE ../lib/Support/Precompiled.h)
spirv_legalize_use_llvm_headers(SPIRVLegalizePasses)

add_library(SPIRVLegalizePlugin MODULE Plugin.cpp)
add_library(SPIRVLegalize::Plugin ALIAS SPIRVLegalizePlugin)
set_target_properties(SPIRVLegalizePlugin PROPERTIES PREFIX "" OUTPUT_NAME SPIRVLegalize EXPORT_NAME Plugin)
target_compile_definitions(SPIRVLegalizePlugin PRIVATE SPIRV_LEGALIZE_VERSION="${PROJECT_VERSION}")
target_include_directories(SPIRVLegalizePlugin PRIVATE ../lib)
target_link_libraries(SPIRVLegalizePlugin PRIVATE SPIRVLegalizePasses)
spirv_legalize_use_llvm_headers(SPIRVLegalizePlugin)

install(TARGETS SPIRVLegalizePasses SPIRVLegalizePlugin EXPORT SPIRVLegalizeTargets DESTINATION lib)
