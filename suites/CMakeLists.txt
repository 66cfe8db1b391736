add_subdirectory(api)
add_subdirectory(numeric)
add_subdirectory(harness)
add_subdirectory(float16)

# Each folder defines the target hc_suite_FOLDER.
set(suites
  fp16
  bf16
  minifloats
  atomics
  groups
  vector
  complex
  rounding
  devlib
  codegen
  warp
  fence
  headers
  loads
  constants
  runtime
  interop
  contexts
  units
)
foreach(suite IN LISTS suites)
  add_subdirectory(${suite})
endforeach()
list(TRANSFORM suites PREPEND hc_suite_)
hip_conform_library(hc_catalogue SOURCES catalogue.cpp LINKS ${suites})

file(GLOB mutant_lists RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */mutants.txt)
hip_conform_library(hc_mutant_lists)
hip_conform_embed(hc_mutant_lists mutant_files ${mutant_lists})
