hip_conform_library(hc_supervisor
  SOURCES compile_farm.cpp discovery.cpp dispatcher.cpp interrupt.cpp journal.cpp plan.cpp run.cpp
          setup.cpp worker_process.cpp workshop.cpp
  LINKS hc_report_tools hc_worker)
target_compile_definitions(hc_supervisor PUBLIC HIP_CONFORM_VERSION="${PROJECT_VERSION}")
