#pragma once

#include <string>

#include "reports/gate/verdict.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

inline constexpr std::size_t terminal_lines = 40;
inline constexpr std::size_t terminal_columns = 100;

struct TerminalStyle {
  bool colour = false;
  // Longer lines are cut. A log keeps them whole.
  std::size_t columns = std::string::npos;
  // What `hip-conform explain ID` needs to find this run, with a space before each word.
  std::string explain_arguments;
};

// One screen that groups the results by cause, the worst first. It ends with what broke, what to
// type next, and the verdict.
std::string terminal_summary(const Report& report, const Verdict& verdict,
                             const TerminalStyle& style = {});

}  // namespace hipconform
