#include "suites/harness/tally.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace hipconform {

bool Tally::require(bool holds, Mismatch mismatch, std::string complaint) {
  if (holds) {
    count_right();
  } else {
    count_wrong(mismatch, 0, [&] {
      return Example{.expected = "0x1", .actual = "0x0", .text = std::move(complaint)};
    });
  }
  return holds;
}

bool Tally::prerequisite(bool holds, Mismatch mismatch, std::string complaint) {
  prerequisite_failed_ |= !holds;
  return require(holds, mismatch, std::move(complaint));
}

void Tally::note(std::string text) {
  auto& notes = result_.notes;
  if (std::ranges::find(notes, text) == notes.end()) notes.push_back(std::move(text));
}

void Tally::make_inconclusive(std::string reason) {
  if (inconclusive_reason_.empty()) inconclusive_reason_ = std::move(reason);
}

CheckResult Tally::concluded(bool exhaustive) const {
  CheckResult result = result_;
  for (std::size_t k = 0; k < classes_.size(); ++k) {
    if (classes_[k].cases != 0) result.classes.emplace(mismatch_names[k], classes_[k].cases);
  }
  if (prerequisite_failed_) result.planned = result.compared;
  result.mismatch_digest =
      result.litmus.empty() ? result.mismatch_digest % mismatch_digest_modulus : 0;
  result.exhaustive = exhaustive;
  conclude(result);
  if (result.status == Status::pass && !inconclusive_reason_.empty()) {
    result.status = Status::inconclusive;
    result.reason = inconclusive_reason_;
  }
  return result;
}

Example Tally::example_of(std::uint64_t expected, std::uint64_t actual, unsigned width,
                          const std::string& subject) {
  // Counts and indices read best in decimal, bit patterns in hex.
  const auto shown = [width](std::uint64_t value) {
    return width == 64 && value < 1'000'000 ? std::to_string(value) : hex_bits(value, width);
  };
  return {.expected = hex_bits(expected, width),
          .actual = hex_bits(actual, width),
          .text = fmt::format("{} = {}, expected {}", subject, shown(actual), shown(expected))};
}

void Tally::keep_example(Mismatch mismatch, Example example) {
  ++classes_.at(static_cast<std::size_t>(mismatch)).examples;
  example.mismatch_class = name_of(mismatch);
  example.rank = result_.compared;
  result_.examples.push_back(std::move(example));
}

}  // namespace hipconform
