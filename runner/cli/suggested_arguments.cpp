#include "runner/cli/suggested_arguments.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/certify/layout.hpp"

namespace hipconform {

std::string report_arguments(const std::string& path) {
  return path == default_report || is_stream(path) ? "" : " --report " + as_shell_word(path);
}

std::string bundle_report_arguments(const std::string& bundle) {
  return report_arguments(fmt::format("{}/{}", bundle, bundle_layout::report));
}

std::string checks_arguments(const std::vector<std::string>& paths) {
  std::string text;
  for (const std::string& path : paths) text += " --checks " + as_shell_word(path);
  return text;
}

std::string build_arguments(const RunRequest& request) {
  std::string text;
  const auto add = [&](std::string_view option, const std::string& value) {
    if (!value.empty()) text += fmt::format(" {}{}", option, as_shell_word(value));
  };
  add("--rocm ", request.rocm);
  if (request.headers != "vendor") add("--headers ", request.headers);
  if (request.compiler == CompilerChoice::hipcc) add("--compiler ", "hipcc");
  for (const std::string& option : request.settings.options) add("--option=", option);
  return text;
}

std::string explain_arguments(const RunRequest& request, const std::vector<std::string>& checks) {
  return report_arguments(request.report) + build_arguments(request) + checks_arguments(checks);
}

}  // namespace hipconform
