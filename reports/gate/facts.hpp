#pragma once

// What follows from a report alone.

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reports/model/report.hpp"

namespace hipconform {

inline constexpr std::array all_statuses{Status::pass, Status::fail, Status::inconclusive,
                                         Status::skip, Status::error};

using ClassCounts = std::map<std::string, std::uint64_t>;

std::uint64_t count_of(const Report& report, Status status);
std::map<std::string, std::uint64_t> counts_by_status(const Report& report);
std::uint64_t cases_compared(const Report& report);
std::uint64_t not_correctly_rounded(const Accuracy& accuracy);

// "fp16" of "fp16/__hadd"
std::string suite_of(const std::string& id);

// The id, and for a slice also which one: "fp16/__hadd[2/8]".
std::string label_of(const CheckResult& check);

// The kind of a failure: its mismatch classes, and "intermittent" if it did not repeat.
ClassCounts failure_kind(const CheckResult& check);
std::vector<std::string> names_in(const ClassCounts& classes);

// "tie 1,024, subnormal 3"
std::string describe(const ClassCounts& classes);

// The example's own text, or else its bits.
std::string describe(const Example& example);

// "gfx1100 (emulator), rocm 6.3.42134, vendor headers"
std::string describe(const Environment& environment);

// Whether a variable makes GPUs claim another arch: all of them, or with a suffix one node.
bool overrides_arch(std::string_view variable);

// Why this run says less than a whole run on hardware would, one sentence each.
std::vector<std::string> caveats_of(const Report& report);

// A statement that no run could have produced, such as a pass with mismatches.
std::optional<std::string> contradiction_in(const CheckResult& check);
std::optional<std::string> contradiction_in(const Report& report);

}  // namespace hipconform
