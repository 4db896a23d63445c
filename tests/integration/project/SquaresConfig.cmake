include(CMakeFindDependencyMacro)
find_dependency(Falx)
include("${CMAKE_CURRENT_LIST_DIR}/SquaresTargets.cmake")
