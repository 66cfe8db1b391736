set(parsers doctor_command.cpp golden_command.cpp list_command.cpp run_command.cpp run_options.cpp
            file_options.cpp mutate_command.cpp)
hip_conform_library(hc_cli
  SOURCES ${parsers} all_devices.cpp console.cpp value_checks.cpp
          certify_command.cpp diff_command.cpp merge_command.cpp render_command.cpp
          repro_command.cpp verify_command.cpp
  LINKS hc_mutation hc_repro hc_supervisor hc_api CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(hip-conform main.cpp)
target_link_libraries(hip-conform PRIVATE hc_cli)
target_link_options(hip-conform PRIVATE LINKER:--build-id)
set_target_properties(hip-conform PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# CLI11 is slow to optimise, and parsing arguments takes no time.
set_source_files_properties(${parsers} main.cpp PROPERTIES COMPILE_OPTIONS -O0)
