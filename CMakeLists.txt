cmake_minimum_required(VERSION 4.4)
project(Tactus VERSION 0.2.0 LANGUAGES CXX)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Tactus needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_VERSION}. Name another in CXX, and use a new build directory.")
endif()

option(TACTUS_TESTS "Build the tests" OFF)
option(TACTUS_UNITY "Compile each layer as one unit: far faster from clean, slower after an edit" ON)
option(TACTUS_FUZZ "Build with Clang's sanitizers, for scripts/fuzz" OFF)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# A project that fetches Tactus may have no build type. -O3 would lengthen the first build.
add_compile_options($<$<OR:$<CONFIG:>,$<CONFIG:Release>>:-O2>)
if(TACTUS_FUZZ)
  add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link
                      -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
                      -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/fuzz/ignored.txt)
  add_link_options(-fsanitize=address,undefined)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror=switch)

if(EMSCRIPTEN)
  include(cmake/WebLibraries.cmake)
else()
  # The Python module is a shared library of the same object files, and they stay as fast this way.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_compile_options(-fno-semantic-interposition)
  include(cmake/Libraries.cmake)
endif()

include(cmake/Layers.cmake)
tactus_layer(src/base LINKS base_libraries NATIVE memory.cpp)
tactus_layer(src/text USES base)
tactus_layer(src/io USES text NATIVE child_process.cpp file_output.cpp)
tactus_layer(src/bdd USES text)
tactus_layer(src/sat_solver USES base)
tactus_layer(src/aig USES bdd sat_solver)
tactus_layer(src/logic USES bdd)
tactus_layer(src/tlsf USES logic)
tactus_layer(src/games USES bdd)
tactus_layer(src/automata USES logic games)
tactus_layer(src/models USES logic aig)
tactus_layer(src/sat USES automata models sat_solver)
tactus_layer(src/modal USES models sat_solver)
tactus_layer(src/synth USES automata aig)
tactus_layer(src/check USES automata models sat_solver)
tactus_layer(src/english USES logic)
tactus_layer(src/monitor USES automata io)
tactus_layer(src/hyper USES automata models)
tactus_layer(src/traffic USES io
             NATIVE fcd_reader.cpp gzip_reader.cpp network.cpp network_reader.cpp
                    network_snapshot_builder.cpp recording_checker.cpp snapshot_builder.cpp
                    sumo_config.cpp vehicle_tracker.cpp vehicle_types.cpp xml_reader.cpp)
tactus_layer(src/render USES games io models NATIVE svg.cpp tikz.cpp)
tactus_layer(src/api USES render tlsf HIDES sat modal synth check english monitor hyper traffic
             NATIVE recording.cpp)
tactus_layer(src/service USES api NATIVE jobs/recording_job.cpp)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/render/result.css)
file(READ src/render/result.css RESULT_STYLE)
file(CONFIGURE OUTPUT generated/result_style.hpp @ONLY
     CONTENT "inline constexpr const char* kResultStyle = R\"css(@RESULT_STYLE@)css\";\n")
target_include_directories(tactus_render PRIVATE ${PROJECT_BINARY_DIR}/generated)

if(EMSCRIPTEN)
  add_subdirectory(web/core)
  return()
endif()

include(GNUInstallDirs)
get_property(layers DIRECTORY PROPERTY TACTUS_LAYER_OBJECTS)
add_library(tactus_library STATIC ${layers})
add_library(Tactus::tactus ALIAS tactus_library)
set_target_properties(tactus_library PROPERTIES OUTPUT_NAME tactus EXPORT_NAME tactus
                                                LINKER_LANGUAGE CXX)
target_compile_features(tactus_library INTERFACE cxx_std_23)
target_include_directories(tactus_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(tactus_library INTERFACE Tactus::dependencies)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

find_package(CLI11 2.1 REQUIRED)
tactus_define_soname(cli/prompt.cpp TACTUS_EDITLINE edit)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)
tactus_layer(cli USES service LINKS CLI11::CLI11)
add_executable(tactus cli/main.cpp)
target_compile_definitions(tactus PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(tactus PRIVATE tactus_cli)
# Loading the shared C++ library takes longer than deciding an easy formula.
target_link_options(tactus PRIVATE -static-libstdc++ -static-libgcc)

# Debian's C++ library is too old. The unwinder stays shared, as it is for the HTTP library and for
# Python. Debian's libgcc_s lacks a conversion that std::format needs, so that is linked statically.
set(portable_runtime -static-libstdc++ LINKER:--undefined=__extendbfsf2 -lgcc)

# A program of its own, since the HTTP library and those it needs would slow every start.
tactus_layer(cli/server USES io LINKS PkgConfig::Httplib)
add_executable(tactus-serve cli/server/main.cpp)
target_link_libraries(tactus-serve PRIVATE tactus_server)
target_link_options(tactus-serve PRIVATE ${portable_runtime})
add_dependencies(tactus tactus-serve)

# These only parse arguments and pass bytes on, and are mostly library templates.
foreach(target tactus tactus_cli tactus-serve tactus_server)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

if(TACTUS_PYTHON_HEADERS)
  add_subdirectory(python)
endif()

add_executable(tactus-bench EXCLUDE_FROM_ALL bench/library.cpp)
target_link_libraries(tactus-bench PRIVATE Tactus::tactus)

include(cmake/Install.cmake)

if(TACTUS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
