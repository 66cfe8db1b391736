hip_conform_library(hc_emulator
  SOURCES
    emulator.cpp
    decode/atomics.cpp decode/control.cpp decode/cross_lane.cpp decode/emitter.cpp
    decode/instruction.cpp decode/known_gaps.cpp decode/memory.cpp decode/module.cpp
    decode/scalar.cpp decode/vector.cpp decode/vector_forms.cpp decode/vector_operands.cpp
    launch/dispatch.cpp launch/packet.cpp launch/scheduler.cpp
    machine/generation.cpp machine/wave.cpp
    memory/access.cpp memory/address_space.cpp memory/caches.cpp memory/weak_memory.cpp
    operations/approximate_operations.cpp operations/float_operations.cpp
    operations/integer_operations.cpp operations/operations.cpp operations/small_floats.cpp
  LINKS hc_amdgpu)
# Its sources have tables of the same names.
set_target_properties(hc_emulator PROPERTIES UNITY_BUILD OFF)

# The same operations for each SimdLevel.
set(portable_flags)
set(avx2_flags -mavx2 -mfma -mf16c)
set(avx512_flags -mavx512f -mavx512dq -mfma -mf16c)
foreach(level portable avx2 avx512)
  add_library(hc_emulator_${level} OBJECT operations/simd_operations.cpp)
  target_link_libraries(hc_emulator_${level} PRIVATE hc_settings)
  target_compile_definitions(hc_emulator_${level} PRIVATE HC_OPERATIONS=${level}_operations)
  # Always optimised, so that no inline function is emitted with instructions that a CPU may lack.
  target_compile_options(hc_emulator_${level} PRIVATE -O2 ${${level}_flags})
  set_target_properties(hc_emulator_${level} PROPERTIES UNITY_BUILD OFF)
  target_sources(hc_emulator PRIVATE $<TARGET_OBJECTS:hc_emulator_${level}>)
endforeach()
