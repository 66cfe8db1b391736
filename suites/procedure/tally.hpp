#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "reports/model/check_result.hpp"

namespace hipconform {

// The counts and evidence of a procedure, gathered case by case.
class Tally {
 public:
  // Announces calls of compare(). Without exactly that many, the check cannot pass.
  void plan(std::uint64_t cases) { result_.planned += cases; }

  // `subject` spells what gave the value. It is called only for a mismatch that becomes an example.
  template <class Subject>
  void compare(std::string_view mismatch_class, std::uint64_t expected, std::uint64_t actual,
               const Subject& subject, unsigned width = 64) {
    if (expected != actual) add_mismatch(mismatch_class, expected, actual, width, subject);
    ++result_.compared;
  }

  // Plans and judges one case, which is a fact and not a value. Returns `holds`.
  bool require(bool holds, std::string_view mismatch_class, std::string complaint);

  void note(std::string text);

  CheckResult concluded(bool exhaustive = false) const;

 private:
  void add_mismatch(std::string_view mismatch_class, std::uint64_t expected, std::uint64_t actual,
                    unsigned width, const std::function<std::string()>& subject);
  // Whether the mismatch is to be kept as an example.
  bool count_mismatch(std::string_view mismatch_class);

  CheckResult result_;
};

// The result of a check that compared nothing.
CheckResult unjudged(Status status, std::string reason);

}  // namespace hipconform
