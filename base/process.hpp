#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hipconform {

struct ProcessOptions {
  std::vector<std::string> arguments;  // The first is the program's name.
  std::string executable;              // If empty, that name is looked up on PATH.
  // "NAME=value". If not given, the child has this process's.
  std::optional<std::vector<std::string>> environment;
  // From a descriptor's number in the child to the one here that it is a copy of, applied in
  // rising order. Standard input is /dev/null unless it is listed.
  std::map<int, int> descriptors;
  std::filesystem::path working_folder;  // If empty, this process's.
  bool own_process_group = false;
};

// Throws std::system_error if the program cannot be started.
pid_t spawn(ProcessOptions options);

struct ProcessOutput {
  bool succeeded = false;
  std::string text;  // Standard output and standard error together.
};

// Runs a command to its end.
ProcessOutput run_process(std::vector<std::string> arguments);

}  // namespace hipconform
