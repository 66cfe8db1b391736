#pragma once

#include <string_view>

#include "reports/model/report.hpp"

namespace hipconform {

// The names that reports and the command line use.
std::string_view name_of(Status status);
std::string_view name_of(SkipKind kind);
std::string_view name_of(TargetKind kind);
std::string_view name_of(Depth depth);
std::string_view name_of(Profile profile);

}  // namespace hipconform
