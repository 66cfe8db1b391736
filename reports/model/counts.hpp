#pragma once

// Counts and labels that follow from a report alone.

#include <array>
#include <cstdint>
#include <map>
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

}  // namespace hipconform
