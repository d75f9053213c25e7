include(${CMAKE_CURRENT_LIST_DIR}/LinkedLibraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TactusTargets.cmake)
