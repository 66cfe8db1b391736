#include "runner/jit/diagnostics.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "base/text.hpp"

namespace hipconform {

std::string abridged(std::string_view log) {
  constexpr std::size_t max_length = 2000;
  log = from_first_error(log);
  log = log.substr(0, log.find_last_not_of(" \n") + 1);
  return log.size() <= max_length ? std::string(log)
                                  : std::string(log.substr(0, max_length)) + "...";
}

// The programs' own parts end the source, each after a line break.
std::vector<std::size_t> programs_named_in(std::string_view log, const CompileJob& job,
                                           std::span<const Program* const> programs) {
  const auto line_breaks = [](const std::string& text) { return std::ranges::count(text, '\n'); };
  std::set<std::ptrdiff_t> lines;
  // Clang gives a place as "name:12:3", and NVRTC as "name(12)".
  for (const std::string_view after : split(from_first_error(log), source_name)) {
    std::ptrdiff_t line = 0;
    if (!after.empty() &&
        std::from_chars(after.data() + 1, after.data() + after.size(), line).ec == std::errc())
      lines.insert(line);
  }
  std::vector<std::size_t> named;
  std::ptrdiff_t last_line = line_breaks(job.source) + 1;
  for (std::size_t k = programs.size(); k-- > 0;) {
    const std::ptrdiff_t first_line = last_line - line_breaks(programs[k]->own);
    if (lines.lower_bound(first_line) != lines.upper_bound(last_line)) named.push_back(k);
    last_line = first_line - 1;
  }
  return named;
}

}  // namespace hipconform
