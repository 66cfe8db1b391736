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
  math
  rounding
  devlib
  codegen
  compiler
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
# These are tables, whose loops over cases lie in suites/numeric and suites/harness.
hip_conform_optimise_lightly(hc_float16 hc_suite_bf16 hc_suite_compiler hc_suite_constants hc_suite_devlib hc_suite_fence
  hc_suite_fp16 hc_suite_headers hc_suite_interop hc_suite_math hc_suite_minifloats hc_suite_rounding
  hc_suite_units)
hip_conform_library(hc_catalogue SOURCES catalogue.cpp LINKS ${suites})

file(GLOB mutant_lists RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */mutants.txt)
hip_conform_library(hc_mutant_lists)
hip_conform_embed(hc_mutant_lists mutant_files ${mutant_lists})
