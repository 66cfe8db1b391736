#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace hipconform {

// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);

// The processors that this process may run on.
unsigned usable_cores();
std::string cpu_name();
std::string host_name();

// The first line of a file under /proc or /sys that begins with `prefix`, without the prefix.
std::string system_file_line(const std::filesystem::path& path, std::string_view prefix = {});

// Whether this process has a descriptor for the device that `file` stands for.
bool has_device_file_open(const std::filesystem::path& file);

std::filesystem::path executable_path();
// Changes whenever the executable's code does.
std::string build_id();
std::vector<std::filesystem::path> loaded_libraries();

// "2031-04-05T06:07:08Z"
std::string utc_now();

}  // namespace hipconform
