# A program's view of the installed package.

cmake_minimum_required(VERSION 3.13)
project(consumer C)

foreach(too_new 0.999 999)
  find_package(quincunx ${too_new} QUIET)
  if(quincunx_FOUND)
    message(FATAL_ERROR "quincunx ${quincunx_VERSION} passes for ${too_new}")
  endif()
endforeach()
find_package(quincunx REQUIRED)
find_package(quincunx 0.2 REQUIRED)

add_executable(shared ../../examples/exchange.c)
target_link_libraries(shared PRIVATE quincunx::quincunx)
add_executable(static ../../examples/exchange.c)
target_link_libraries(static PRIVATE quincunx::static)
