#pragma once

#include <string>
#include <vector>

#include "reports/render/findings.hpp"

// The part of the terminal's summary that lists the findings.
namespace hipconform::terminal {

enum class Ink { plain = 0, bold = 1, red = 31, green = 32, yellow = 33 };

struct Line {
  std::string lead;  // Only this part is coloured.
  Ink ink = Ink::plain;
  std::string rest;
  bool may_be_cut = true;
};
using Lines = std::vector<Line>;

// As many ids as fit in `width`, and the number of the others.
std::string ids_of(const std::vector<const CheckResult*>& checks, std::size_t width);

// At most `room` lines, in which the more urgent findings get the more detail. With `hides_known`,
// the failures that were expected get one line between them.
Lines lines_of(const std::vector<Finding>& findings, std::size_t room, bool hides_known);

}  // namespace hipconform::terminal
