# `cmake --install`: a tree that works wherever it is moved, since every part finds the others
# from its own place.

include(CMakePackageConfigHelpers)

set_target_properties(falx-info PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
set_target_properties(falx-host PROPERTIES INSTALL_RPATH "$ORIGIN/..")

install(TARGETS falx-driver falx-info falx-jit DESTINATION bin)
install(TARGETS falx DESTINATION lib)
install(TARGETS falx-plugin falx-host DESTINATION lib/falx)
install(FILES "${FALX_MODULE_DIRECTORY}/falx.cfg" DESTINATION lib/falx)
install(DIRECTORY "${FALX_MODULE_DIRECTORY}/openmp" DESTINATION lib/falx)
install(DIRECTORY include/ DESTINATION include)

write_basic_package_version_file(FalxConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/FalxConfig.cmake "${PROJECT_BINARY_DIR}/FalxConfigVersion.cmake"
  DESTINATION lib/cmake/Falx)
