#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>

#include "base/random.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/mismatch.hpp"

namespace hipconform {

// The counts and evidence of a procedure, gathered case by case.
class Tally {
 public:
  // Work out `planned` from the inputs, and not in the loop that judges them. The check cannot pass
  // unless exactly that many cases are counted or left out.
  explicit Tally(std::uint64_t planned) { result_.planned = planned; }

  void count_right(std::uint64_t cases = 1) { result_.compared += cases; }

  // `actual` goes into the digest, so give 0 for a result that may be junk. `make_example` is
  // called only if the example is to be kept. It need set no class and no rank.
  template <class MakeExample>
  void count_wrong(Mismatch mismatch, std::uint64_t actual, const MakeExample& make_example,
                   std::uint64_t cases = 1) {
    ClassCount& count = classes_.at(static_cast<std::size_t>(mismatch));
    if (count.examples < examples_per_class) keep_example(mismatch, make_example());
    count.cases += cases;
    // The number of cases so far stands for this one.
    result_.mismatch_digest += scrambled(scrambled(result_.compared) + actual);
    result_.mismatches += cases;
    result_.compared += cases;
  }

  // Counts one case. `subject` spells what gave the value, and is called only for an example.
  template <class Subject>
  void compare(Mismatch mismatch, std::uint64_t expected, std::uint64_t actual,
               const Subject& subject, unsigned width = 64) {
    if (expected == actual) {
      count_right();
    } else {
      count_wrong(mismatch, actual, [&] { return example_of(expected, actual, width, subject()); });
    }
  }

  // Counts one case, which is a statement and not a value. Returns `holds`.
  bool require(bool holds, Mismatch mismatch, std::string complaint);
  // As require(), for a case without which others cannot be judged. If it fails, the check does,
  // and the cases that are then never counted leave the plan.
  bool prerequisite(bool holds, Mismatch mismatch, std::string complaint);

  // Says that the emulator's slack explains the wrong case that was counted last.
  void count_within_slack() { ++result_.within_slack; }

  // Takes cases out of the plan for which the rule turns out to say nothing.
  void leave_out(std::uint64_t cases = 1) { result_.planned -= cases; }

  void note(std::string text);
  void add_file(std::string path, std::string sha256) {
    result_.files[std::move(path)] = std::move(sha256);
  }
  void add_litmus_run(LitmusRun run) { result_.litmus.push_back(std::move(run)); }
  // What would be a pass is inconclusive, for the first reason given.
  void make_inconclusive(std::string reason);

  CheckResult concluded(bool exhaustive = false) const;

 private:
  struct ClassCount {
    std::uint64_t cases = 0;
    std::size_t examples = 0;
  };

  static Example example_of(std::uint64_t expected, std::uint64_t actual, unsigned width,
                            const std::string& subject);
  void keep_example(Mismatch mismatch, Example example);

  CheckResult result_;
  std::array<ClassCount, mismatch_names.size()> classes_;
  bool prerequisite_failed_ = false;
  std::string inconclusive_reason_;
};

}  // namespace hipconform
