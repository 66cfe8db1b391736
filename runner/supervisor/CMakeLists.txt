hip_conform_library(hc_supervisor
  SOURCES burn_in.cpp code_object_store.cpp compile_pool.cpp connection.cpp device_pool.cpp
          discovery.cpp dispatcher.cpp file_digests.cpp interrupt.cpp job_builder.cpp
          journal.cpp listing.cpp plan.cpp run.cpp saved_temps.cpp setup.cpp
          worker_launcher.cpp worker_process.cpp
  LINKS hc_reports hc_worker)
target_compile_definitions(hc_supervisor PUBLIC HIP_CONFORM_VERSION="${PROJECT_VERSION}")
