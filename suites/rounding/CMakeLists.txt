set(with_fast_paths arithmetic.cpp conversions.cpp)
hip_conform_library(hc_suite_rounding
  SOURCES ${with_fast_paths} operand_inputs.cpp source_inputs.cpp table.cpp
  LINKS hc_sweep)
hip_conform_embed(hc_suite_rounding rounding_files optional.hip.in)
hip_conform_hot(${with_fast_paths})
# Conversions that the processor lacks are sequences, which must not assume a rounding mode. Each
# arithmetic path is one instruction, and GCC vectorises neither fma nor sqrt under that flag.
set_property(SOURCE conversions.cpp APPEND PROPERTY COMPILE_OPTIONS -frounding-math)
set_property(SOURCE arithmetic.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-math-errno)
