# What a program that uses Tactus links. None of their headers is needed.
find_package(EXPAT REQUIRED)
find_package(Threads REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)
# Each shared library would add to the start-up time of every job.
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)

if(NOT TARGET Tactus::dependencies)
  add_library(Tactus::dependencies INTERFACE IMPORTED GLOBAL)
  target_link_libraries(Tactus::dependencies INTERFACE ${CADICAL_LIBRARY}
                        ${UTF8PROC_LIBRARY} ${ZLIB_LIBRARY} ${EXPAT_LIBRARIES}
                        ${CMAKE_DL_LIBS} ${CMAKE_THREAD_LIBS_INIT})
endif()
