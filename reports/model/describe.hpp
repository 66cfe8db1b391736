#pragma once

// The parts of a report, in words.

#include <string>
#include <vector>

#include "reports/model/counts.hpp"

namespace hipconform {

// "tie 1,024, subnormal 3"
std::string describe(const ClassCounts& classes);

// The example's own text, or else its bits.
std::string describe(const Example& example);

// "0.5013 ULP", "30,720 ULP". A small error gets that many significant digits.
std::string describe_ulps(double ulps, int digits = 4);

// "not applicable", "unsupported" or "prevented here"
std::string_view describe(SkipKind kind);

// "11 inconclusive, 5 not applicable, 60 unsupported". Empty if every check passed or failed.
std::string describe_unjudged(const Report& report);

// Which copies of the headers were compiled: "vendor headers", "CUDA's headers", or
// "2 headers from tree, and hipRTC's built-in ones for the rest".
std::string describe_headers(const Environment& environment);

// "gfx1100 (emulator), rocm 6.3.42134, vendor headers, options -O1"
std::string describe_setup(const Report& report);

// Whether a variable makes GPUs claim another arch: all of them, or with a suffix one node.
bool overrides_arch(std::string_view variable);

// Why this run says less than a whole run on hardware would, one sentence each.
std::vector<std::string> caveats_of(const Report& report);

}  // namespace hipconform
