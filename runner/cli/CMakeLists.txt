hip_conform_library(hc_cli
  SOURCES all_devices.cpp command_line.cpp console.cpp explain_code.cpp file_options.cpp
          man_page.cpp options.cpp reported_check.cpp run_options.cpp suggested_arguments.cpp
          value_checks.cpp
          certify_command.cpp compare_command.cpp diff_command.cpp doctor_command.cpp
          explain_command.cpp fixes_command.cpp golden_command.cpp list_command.cpp merge_command.cpp
          mutate_command.cpp render_command.cpp repro_command.cpp run_command.cpp verify_command.cpp
  LINKS hc_mutation hc_repro hc_supervisor PRIVATE CLI11::CLI11)
hip_conform_embed(hc_cli cli_files man_page.1.in)
