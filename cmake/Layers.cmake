# A layer is a directory of sources. Its include path holds a link to that directory and to those of
# the layers that it uses, and nothing else, so an include that points up does not compile.
# A layer that it HIDES is visible to it, but not to the layers above.
# A layer under src/ has the sources of its subdirectories too; elsewhere a subdirectory is a layer
# of its own, as cli/server is. NATIVE sources are left out of the page.
function(tactus_layer directory)
  cmake_parse_arguments(LAYER "" "" "USES;HIDES;LINKS;NATIVE" ${ARGN})
  cmake_path(GET directory FILENAME name)
  set(glob GLOB)
  if(directory MATCHES "^src/")
    set(glob GLOB_RECURSE)
  endif()
  file(${glob} sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${directory}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(EMSCRIPTEN)
    list(TRANSFORM LAYER_NATIVE PREPEND ${PROJECT_SOURCE_DIR}/${directory}/)
    list(REMOVE_ITEM sources ${LAYER_NATIVE})
  endif()
  add_library(tactus_${name} STATIC ${sources})
  set_target_properties(tactus_${name} PROPERTIES UNITY_BUILD ${TACTUS_UNITY}
                                                  UNITY_BUILD_BATCH_SIZE 0)
  set_property(DIRECTORY APPEND PROPERTY TACTUS_LAYER_OBJECTS $<TARGET_OBJECTS:tactus_${name}>)

  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${directory} ${view}/${name} SYMBOLIC)
  target_include_directories(tactus_${name} PUBLIC ${view} ${PROJECT_SOURCE_DIR}/include)

  list(TRANSFORM LAYER_USES PREPEND tactus_)
  list(TRANSFORM LAYER_HIDES PREPEND tactus_)
  target_link_libraries(tactus_${name} PUBLIC ${LAYER_USES} ${LAYER_LINKS} PRIVATE ${LAYER_HIDES})
endfunction()
