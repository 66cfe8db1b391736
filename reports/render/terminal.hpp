#pragma once

#include <string>

#include "reports/gate/verdict.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

inline constexpr std::size_t terminal_lines = 40;
inline constexpr std::size_t terminal_columns = 100;

// One screen that groups the results by cause. Its last line is the verdict.
std::string terminal_summary(const Report& report, const Verdict& verdict, bool colour);

}  // namespace hipconform
