# The libraries of the page's core. scripts/build-web unpacks Debian's sources of the two that are
# compiled, and the others are headers.
if(EMSCRIPTEN_VERSION VERSION_LESS 4)
  message(FATAL_ERROR "The page needs Emscripten 4 or later, and this is ${EMSCRIPTEN_VERSION}.")
endif()
enable_language(C)
# The page has a size limit, and -O3 trades size for speed.
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(sources ${PROJECT_BINARY_DIR}/sources)
set(headers ${PROJECT_BINARY_DIR}/headers)

# /usr/include as a whole would hide Emscripten's C library.
file(MAKE_DIRECTORY ${headers})
foreach(name boost nlohmann rapidjson cadical.hpp utf8proc.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()

# Exceptions that go through JavaScript would slow every call that may throw.
add_compile_options(-fwasm-exceptions)
add_link_options(-fwasm-exceptions)

file(GLOB cadical_sources ${sources}/cadical-*/src/*.cpp)
list(FILTER cadical_sources EXCLUDE REGEX "/(c?cadical|mobical|ipasir)\\.cpp$")
add_library(cadical STATIC ${cadical_sources})
set_target_properties(cadical PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS ON UNITY_BUILD ON
                                         UNITY_BUILD_BATCH_SIZE 40)
# These define names that other files do too.
list(FILTER cadical_sources INCLUDE REGEX "/(compact|lookahead)\\.cpp$")
set_source_files_properties(${cadical_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(cadical PRIVATE NBUILD NUNLOCKED NTRACING)
target_compile_options(cadical PRIVATE -w)

file(GLOB utf8proc_source ${sources}/utf8proc-*/utf8proc.c)
add_library(utf8proc STATIC ${utf8proc_source})
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)
target_compile_options(utf8proc PRIVATE -w)

add_library(base_libraries INTERFACE)
target_include_directories(base_libraries SYSTEM INTERFACE ${headers})
target_link_libraries(base_libraries INTERFACE cadical utf8proc)
