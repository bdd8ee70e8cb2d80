# For find_package(quincunx): the targets quincunx::quincunx, which is shared, and quincunx::static.

if(NOT TARGET quincunx::quincunx)
  # The paths follow this file, so an installation can be moved.
  get_filename_component(_quincunx_here "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(_quincunx_prefix "${_quincunx_here}/../../.." ABSOLUTE)

  add_library(quincunx::quincunx SHARED IMPORTED)
  set_target_properties(quincunx::quincunx PROPERTIES
    IMPORTED_LOCATION "${_quincunx_prefix}/lib/@SONAME@"
    IMPORTED_SONAME "@SONAME@"
    INTERFACE_INCLUDE_DIRECTORIES "${_quincunx_prefix}/include")

  # The archive is one object, of which --gc-sections keeps what the program calls.
  add_library(quincunx::static STATIC IMPORTED)
  set_target_properties(quincunx::static PROPERTIES
    IMPORTED_LOCATION "${_quincunx_prefix}/lib/libquincunx.a"
    INTERFACE_INCLUDE_DIRECTORIES "${_quincunx_prefix}/include"
    INTERFACE_LINK_LIBRARIES "pthread;dl;m"
    INTERFACE_LINK_OPTIONS "LINKER:--gc-sections")

  unset(_quincunx_here)
  unset(_quincunx_prefix)
endif()
