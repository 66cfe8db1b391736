# The library that scripts/virtual-gpu puts in the place of the HSA runtime.
find_path(HSA_INCLUDE_DIR hsa/hsa_ext_amd.h HINTS /opt/rocm/include)
if(NOT HSA_INCLUDE_DIR)
  if(BUILD_TESTING)
    message(FATAL_ERROR "The tests need HSA's headers, which Debian has in libhsa-runtime-dev.")
  endif()
  return()
endif()

add_library(hsa_stand_in SHARED
  agents.cpp copies.cpp faults.cpp loader.cpp memory.cpp queues.cpp signals.cpp topology.cpp
  unsupported.cpp)
target_include_directories(hsa_stand_in SYSTEM PRIVATE ${HSA_INCLUDE_DIR})
target_link_libraries(hsa_stand_in PRIVATE hc_emulator)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(hsa_stand_in PRIVATE LINKER:--version-script=${exports})
if(NOT HIP_CONFORM_SANITIZE)  # Clang leaves a sanitizer's symbols to the executable.
  target_link_options(hsa_stand_in PRIVATE LINKER:--no-undefined)
endif()
# With the real library's soname, a preloaded copy is what every libamdhip64 gets.
set_target_properties(hsa_stand_in PROPERTIES
  UNITY_BUILD OFF OUTPUT_NAME hsa-runtime64 SOVERSION 1 LINK_DEPENDS ${exports})
