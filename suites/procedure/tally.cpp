#include "suites/procedure/tally.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reports/model/conclude.hpp"
#include "reports/model/text.hpp"

namespace hipconform {
namespace {

// Counts and indices read best in decimal, bit patterns in hex.
std::string shown(std::uint64_t value, unsigned width) {
  return width == 64 && value < 1'000'000 ? std::to_string(value) : hex_bits(value, width);
}

}  // namespace

bool Tally::require(bool holds, std::string_view mismatch_class, std::string complaint) {
  if (!holds && count_mismatch(mismatch_class)) {
    offer_example(result_, {.expected = "0x1",
                            .actual = "0x0",
                            .mismatch_class = std::string(mismatch_class),
                            .text = std::move(complaint),
                            .rank = result_.compared});
  }
  ++result_.planned;
  ++result_.compared;
  return holds;
}

void Tally::note(std::string text) {
  auto& notes = result_.notes;
  if (std::ranges::find(notes, text) == notes.end()) notes.push_back(std::move(text));
}

CheckResult Tally::concluded(bool exhaustive) const {
  CheckResult result = result_;
  result.exhaustive = exhaustive;
  conclude(result);
  return result;
}

void Tally::add_mismatch(std::string_view mismatch_class, std::uint64_t expected,
                         std::uint64_t actual, unsigned width,
                         const std::function<std::string()>& subject) {
  if (!count_mismatch(mismatch_class)) return;
  offer_example(result_, {.expected = hex_bits(expected, width),
                          .actual = hex_bits(actual, width),
                          .mismatch_class = std::string(mismatch_class),
                          .text = fmt::format("{} = {}, expected {}", subject(),
                                              shown(actual, width), shown(expected, width)),
                          .rank = result_.compared});
}

bool Tally::count_mismatch(std::string_view mismatch_class) {
  ++result_.mismatches;
  return ++result_.classes[std::string(mismatch_class)] <= examples_per_class;
}

CheckResult unjudged(Status status, std::string reason) {
  return {.status = status, .reason = std::move(reason)};
}

}  // namespace hipconform
