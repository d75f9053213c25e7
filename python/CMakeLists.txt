# The extension module of the Python package. backend/tactus_build.py names Python's headers, so that
# this directory can be configured again after that interpreter is gone.
find_path(PYBIND11_INCLUDE_DIR pybind11/pybind11.h REQUIRED)
add_library(tactus_python MODULE EXCLUDE_FROM_ALL arguments.cpp interruption.cpp module.cpp)
set_target_properties(tactus_python PROPERTIES OUTPUT_NAME _core PREFIX "" CXX_VISIBILITY_PRESET hidden
                                               UNITY_BUILD ${TACTUS_UNITY})
target_include_directories(tactus_python SYSTEM PRIVATE ${TACTUS_PYTHON_HEADERS} ${PYBIND11_INCLUDE_DIR})
target_compile_definitions(tactus_python PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(tactus_python PRIVATE tactus_service)
# Other modules must not bind to this one's copy of the C++ library.
target_link_options(tactus_python PRIVATE ${portable_runtime} LINKER:--exclude-libs,ALL
                    $<$<CONFIG:Release>:-s>)
