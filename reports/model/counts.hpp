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

inline constexpr std::array all_skip_kinds{SkipKind::not_applicable, SkipKind::unsupported,
                                           SkipKind::environment};

using ClassCounts = std::map<std::string, std::uint64_t>;

std::uint64_t count_of(const Report& report, Status status);
std::map<std::string, std::uint64_t> counts_by_status(const Report& report);
std::uint64_t cases_compared(const Report& report);
std::uint64_t not_correctly_rounded(const Accuracy& accuracy);

// Whether it passed or failed.
bool is_judged(const CheckResult& check);

// Whether a litmus check is inconclusive because a control showed no weak outcome. On one and the
// same GPU, that can change from run to run.
bool has_silent_control(const CheckResult& check);

// The id, and for a slice also which one: "fp16/__hadd[2/8]".
std::string label_of(const CheckResult& check);

// Whether `found` is more than another seed's choice of as many cases, or fewer, could make of
// `known`.
bool is_far_more(std::uint64_t found, std::uint64_t known);

// The kind of a failure: its mismatch classes, and "intermittent" if it did not repeat.
ClassCounts failure_kind(const CheckResult& check);
std::vector<std::string> names_in(const ClassCounts& classes);

}  // namespace hipconform
