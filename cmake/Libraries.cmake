# The libraries of a native build, all from Debian.
include(cmake/LinkedLibraries.cmake)
find_package(Boost 1.81 CONFIG REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/writer.h REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_library(base_libraries INTERFACE)
target_include_directories(base_libraries SYSTEM INTERFACE ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(base_libraries INTERFACE Boost::headers
                      nlohmann_json::nlohmann_json Tactus::dependencies)

# Defines `macro` in the source as the file from which it loads the library, such as libedit.so.2.
function(tactus_define_soname source macro library)
  find_library(${macro}_LINK ${library} REQUIRED)
  file(REAL_PATH ${${macro}_LINK} path)
  string(REGEX MATCH "lib${library}\\.so\\.[0-9]+" name ${path})
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS ${macro}="${name}")
endfunction()
tactus_define_soname(src/render/svg.cpp TACTUS_GRAPHVIZ gvc)
