#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/supervisor/request.hpp"

// Parts of the commands that a message tells the user to type. Each word has a space before it.
namespace hipconform {

inline constexpr std::string_view default_report = "hip-conform-report.json";

// " --report FILE", or nothing for the default one.
std::string report_arguments(const std::string& path);
// The same for the report in a bundle.
std::string bundle_report_arguments(const std::string& bundle);

std::string checks_arguments(const std::vector<std::string>& paths);

// Those that choose the toolchain, the headers and the options.
std::string build_arguments(const RunRequest& request);

// All that `explain` needs in order to build as this run does.
std::string explain_arguments(const RunRequest& request, const std::vector<std::string>& checks);

}  // namespace hipconform
