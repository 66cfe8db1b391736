#pragma once

#include <string>

#include "reports/compare/fleet.hpp"

namespace hipconform {

// Whether any result differs, or any card has a faulty unit.
bool is_uneven(const FleetComparison& comparison);

// For a terminal. The last line names the odd ones.
std::string comparison_text(const FleetComparison& comparison);

// One self-contained page.
std::string comparison_page(const FleetComparison& comparison);

}  // namespace hipconform
