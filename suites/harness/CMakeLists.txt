hip_conform_library(hc_harness
  SOURCES catalogue.cpp check.cpp features.cpp host_program.cpp needs.cpp suite.cpp tally.cpp
          litmus/kernel.cpp litmus/launch.cpp litmus/litmus.cpp litmus/model.cpp litmus/runner.cpp
          sweep/acceptor.cpp sweep/case_judge.cpp sweep/kernel.cpp sweep/layout.cpp
          sweep/mutants.cpp sweep/sweep.cpp
          wave/jobs.cpp wave/subject.cpp
  LINKS hc_api hc_model hc_numeric hc_reference_headers)
hip_conform_embed(hc_harness harness_files probes.hip)
hip_conform_embed(hc_harness litmus_files litmus/fences.hip litmus/litmus.hip litmus/litmus_layout.h)
hip_conform_embed(hc_harness sweep_files sweep/sweep.hip sweep/sweep_layout.h)
hip_conform_embed(hc_harness wave_files wave/wave.hip wave/wave_layout.h)
