#pragma once

#include "runner/cli/reported_check.hpp"
#include "runner/supervisor/request.hpp"

namespace hipconform {

// The header's lines that the check's call runs, and the instructions that it becomes; or why they
// cannot be shown. Of the report it takes only the arch and the case, since the paths and options
// in a stranger's report could make a compiler run anything.
std::string code_text(const Check& check, const ReportedCheck& reported, RunRequest request);

}  // namespace hipconform
