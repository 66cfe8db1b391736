#pragma once

#include <optional>
#include <string>

#include "reports/model/report.hpp"

namespace hipconform {

bool shows_forbidden_outcome(const LitmusRun& run);

// A statement that no run could have produced, such as a pass with mismatches.
std::optional<std::string> contradiction_in(const CheckResult& check);
std::optional<std::string> contradiction_in(const Report& report);

}  // namespace hipconform
