hip_conform_test(emulator_test
  SOURCES instruction_test.cpp kernel_test.cpp weak_memory_test.cpp rig.cpp
  LINKS hc_emulator)
