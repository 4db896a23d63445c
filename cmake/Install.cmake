# `cmake --install`: a tree that works wherever it is moved, since every part finds the others
# from its own place.

include(CMakePackageConfigHelpers)

set_target_properties(falx-info PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
set_target_properties(falx-host PROPERTIES INSTALL_RPATH "$ORIGIN/..")

install(TARGETS falx LIBRARY DESTINATION lib COMPONENT runtime NAMELINK_COMPONENT compiler)
install(TARGETS falx-host DESTINATION lib/falx COMPONENT runtime)
install(TARGETS falx-info DESTINATION bin COMPONENT runtime)
install(FILES LICENSE DESTINATION share/doc/falx-runtime RENAME copyright COMPONENT runtime)
install(TARGETS falx-jit DESTINATION bin COMPONENT jit)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME compiler)
install(TARGETS falx-driver DESTINATION bin)
install(PROGRAMS src/tools/falx-ship DESTINATION bin)
install(FILES src/tools/driver/clang++.cfg DESTINATION bin)
install(TARGETS falx-plugin DESTINATION lib/falx)
install(FILES src/tools/driver/falx.cfg src/tools/driver/precompiled.hpp DESTINATION lib/falx)
install(DIRECTORY "${FALX_MODULE_DIRECTORY}/include" "${FALX_MODULE_DIRECTORY}/openmp"
  DESTINATION lib/falx)
install(DIRECTORY include/ DESTINATION include)

# The build tree gets these too, so that projects can use it as it is.
set(package "${PROJECT_BINARY_DIR}/lib/cmake/Falx")
write_basic_package_version_file("${package}/FalxConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
configure_file(cmake/package/FalxConfig.cmake "${package}" COPYONLY)
configure_file(cmake/package/FalxTargets.cmake "${package}" COPYONLY)
configure_file(cmake/package/falx.pc.in lib/pkgconfig/falx.pc @ONLY)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/cmake" "${PROJECT_BINARY_DIR}/lib/pkgconfig"
  DESTINATION lib)
