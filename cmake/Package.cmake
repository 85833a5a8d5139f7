# The rest of the installed tree, and its archives.

include(CMakePackageConfigHelpers)
set(package_dir lib/cmake/SPIRVLegalize)
configure_file(cmake/SPIRVLegalizeConfig.cmake.in package/SPIRVLegalizeConfig.cmake @ONLY)
# Every later release keeps the interfaces of this one.
write_basic_package_version_file(package/SPIRVLegalizeConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(EXPORT SPIRVLegalizeTargets NAMESPACE SPIRVLegalize:: DESTINATION ${package_dir})
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION ${package_dir})
install(FILES cmake/AddSPIRVKernel.cmake DESTINATION ${package_dir})
install(DIRECTORY include/ DESTINATION include)
install(DIRECTORY docs examples DESTINATION share/doc/spirv-legalize)
install(FILES README.md DESTINATION share/doc/spirv-legalize)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_NAME spirv-legalize)
  set(CPACK_PACKAGE_VENDOR "The spirv-legalize project")
  set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
  set(CPACK_PACKAGE_FILE_NAME
    "spirv-legalize-${PROJECT_VERSION}-llvm${LLVM_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR}")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm${LLVM_VERSION_MAJOR}, libstdc++6")
  if(OpenCL_FOUND)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ocl-icd-libopencl1")
  endif()
  include(CPack)
endif()
