#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "reports/model/check_result.hpp"
#include "suites/harness/device/program.hpp"

namespace hipconform {

// What became of one program.
struct BuildOutcome {
  // A compiler that has `crashed` executed a bad access or instruction. One that is `stopped` ended
  // in any other way, which a lack of memory could explain.
  enum class Kind { built, rejected, crashed, stopped, hung };

  Kind kind = Kind::rejected;
  std::string log;  // The compiler's message, or how it died.
  std::filesystem::path code_object;
  FileDigests other_files;  // Those that the compiler read and the fingerprint does not cover.

  bool is_built() const { return kind == Kind::built; }
};

// Groups programs into batches, and splits a batch that fails until each failing program stands
// alone.
class BuildQueue {
 public:
  using Batch = std::vector<std::size_t>;

  // The program's number, which equal programs share.
  std::size_t add(const Program& program);
  // Puts the programs that were added since the last call into batches.
  void form_batches(unsigned compilers);

  std::optional<Batch> take_batch();
  std::vector<const Program*> programs_of(const Batch& batch) const;
  // If it failed, each of `suspects` is built alone next. With none, the batch is halved.
  void finish(const Batch& batch, const BuildOutcome& outcome, const Batch& suspects);

  const Program& program(std::size_t number) const { return *programs_[number]; }
  // Nothing until it is known.
  const std::optional<BuildOutcome>& outcome(std::size_t program) const {
    return outcomes_[program];
  }
  bool has_unbatched() const { return batched_ < programs_.size(); }
  bool has_batches() const { return !batches_.empty(); }

 private:
  // Most programs have the same long `common`, so `own` is compared first.
  struct OwnFirst {
    bool operator()(const Program& a, const Program& b) const {
      return std::tie(a.own, a) < std::tie(b.own, b);
    }
  };

  std::map<Program, std::size_t, OwnFirst> numbers_;
  std::vector<const Program*> programs_;
  std::vector<std::optional<BuildOutcome>> outcomes_;
  std::size_t batched_ = 0;  // How many of the programs have been put into batches.
  std::deque<Batch> batches_;
};

}  // namespace hipconform
