find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(layers service sat modal synth check english monitor hyper traffic)
list(TRANSFORM layers PREPEND tactus_)

file(GLOB helper_sources CONFIGURE_DEPENDS helpers/*.cpp)
add_library(test_helpers STATIC ${helper_sources})
set_target_properties(test_helpers PROPERTIES UNITY_BUILD ${TACTUS_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(test_helpers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_helpers PUBLIC ${layers} GTest::gmock_main rapidcheck)
target_compile_definitions(test_helpers PUBLIC TACTUS_COMMAND="$<TARGET_FILE:tactus>"
                                               TACTUS_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
target_compile_options(test_helpers PUBLIC -O1)

# Each directory is one executable and one translation unit, so GoogleTest is parsed once for it.
file(GLOB directories RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
foreach(directory IN LISTS directories)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*_test.cpp)
  if(sources)
    add_executable(test_${directory} ${sources})
    set_target_properties(test_${directory} PROPERTIES UNITY_BUILD ${TACTUS_UNITY}
                                                       UNITY_BUILD_BATCH_SIZE 0)
    target_link_libraries(test_${directory} PRIVATE test_helpers)
    add_dependencies(test_${directory} tactus)
    gtest_discover_tests(test_${directory} NO_PRETTY_VALUES PROPERTIES TIMEOUT 120)
  endif()
endforeach()

# Other builds compile it too, so that it stays up to date.
if(TACTUS_FUZZ)
  add_executable(tactus_fuzz fuzz/readers.cpp)
  target_link_options(tactus_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(tactus_fuzz OBJECT fuzz/readers.cpp)
endif()
target_link_libraries(tactus_fuzz PRIVATE ${layers})

if(NOT TACTUS_FUZZ)
  add_test(NAME Package.WorksWhereverItIsInstalled
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed.sh ${PROJECT_BINARY_DIR})
endif()
