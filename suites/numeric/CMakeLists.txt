hip_conform_library(hc_numeric
  SOURCES atomic_operations.cpp bounds.cpp
          cases.cpp elementary.cpp equivalence.cpp error_meter.cpp exact.cpp fast_path.cpp golden_function.cpp
          narrow_floats.cpp oracle.cpp packed_values.cpp simd.cpp value_type.cpp
          expression/defined_cases.cpp expression/formula.cpp expression/generator.cpp
          expression/intervals.cpp expression/parser.cpp expression/plain.cpp expression/printer.cpp
          expression/real_functions.cpp expression/reduction.cpp expression/tree.cpp
          expression/vector.cpp
          inputs/boxes.cpp inputs/every_triple.cpp inputs/grid.cpp inputs/integer_tuples.cpp
          inputs/narrow_targets.cpp inputs/operands.cpp
          inputs/patterns.cpp inputs/sixteen_bit.cpp inputs/special_values.cpp
          inputs/transforms.cpp inputs/values.cpp
          math/bessel.cpp math/elementary.cpp math/error_and_gamma.cpp math/estimators.cpp
          math/function.cpp math/several_operands.cpp math/sleef.cpp
          oracles/arithmetic.cpp oracles/bits.cpp oracles/bounded.cpp oracles/comparisons.cpp
          oracles/conversions.cpp oracles/integer_arithmetic.cpp oracles/mixed_dot.cpp
          oracles/fields.cpp oracles/moves.cpp oracles/exact_math.cpp
  LINKS hc_base PkgConfig::MPFR PkgConfig::SLEEF)

# Conversions that the processor lacks are sequences, which must not assume a rounding mode. The
# other sources cannot have this flag, since GCC then vectorises neither fma nor sqrt.
set_source_files_properties(oracles/conversions.cpp PROPERTIES
  COMPILE_OPTIONS -frounding-math SKIP_PRECOMPILE_HEADERS ON)

# Each of these has short names of its own for what it computes.
set_source_files_properties(expression/generator.cpp expression/intervals.cpp expression/vector.cpp
  math/error_and_gamma.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
