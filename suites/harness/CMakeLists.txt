hip_conform_library(hc_harness
  SOURCES assertions.cpp catalogue.cpp check.cpp features.cpp host_program.cpp needs.cpp
          reproduction.cpp result_types.cpp suite.cpp tally.cpp
          litmus/kernel.cpp litmus/launch.cpp litmus/litmus.cpp litmus/model.cpp
          litmus/reproduce.cpp litmus/runner.cpp
          sweep/acceptor.cpp sweep/bound_judge.cpp sweep/case_judge.cpp sweep/kernel.cpp sweep/layout.cpp
          sweep/expression_sweep.cpp sweep/mutants.cpp sweep/operands.cpp sweep/relaxed_rule.cpp
          sweep/single_cases.cpp sweep/sweep.cpp
          wave/jobs.cpp wave/launches.cpp wave/reproduce.cpp wave/shuffles.cpp wave/subject.cpp
  LINKS hc_api hc_model hc_numeric hc_reference_headers)
hip_conform_embed(hc_harness harness_files assertions.hip preambles.hip probes.hip)
hip_conform_embed(hc_harness litmus_files litmus/fences.hip litmus/litmus.hip litmus/litmus_layout.h
                  litmus/reproduce.hip.in)
hip_conform_embed(hc_harness sweep_files sweep/screen.hip sweep/screen_layout.h sweep/sweep.hip
                  sweep/sweep_layout.h)
hip_conform_embed(hc_harness wave_files wave/reproduce.hip.in wave/wave.hip wave/wave_layout.h)
