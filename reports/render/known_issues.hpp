#pragma once

#include <string>
#include <string_view>

#include "reports/known/issues.hpp"

namespace hipconform {

// "  NAME        text", with the text wrapped under itself. Nothing if it is empty.
std::string field_lines(std::string_view name, std::string_view text);

// One record in full, for a terminal.
std::string issue_text(const KnownIssue& issue);

// One line for each.
std::string issue_list();

// The generated part of docs/rocm-deviations.md: a table of causes by release, and each record.
std::string issue_markdown();

}  // namespace hipconform
