#pragma once

#include <cstdio>
#include <optional>

#include "base/stopwatch.hpp"
#include "reports/gate/gate.hpp"
#include "runner/supervisor/observer.hpp"

namespace hipconform {

// On a terminal it is cut to the width, and has colour unless NO_COLOR is set.
std::string summary_for_stdout(const Report& report, const Verdict& verdict,
                               std::string explain_arguments);

// Writes and flushes. A stream that nobody reads any more is no error.
void print(std::FILE* stream, std::string_view text);

enum class Verbosity { normal, quiet };

// Shows a run: what is tested on stdout, and progress on stderr. A terminal gets one line that
// changes, with an estimate; anything else gets a plain line for each result. A quiet one shows
// no progress.
class Console : public RunObserver {
 public:
  // With a `prefix` for each line, several runs can share the streams.
  explicit Console(Expectations expectations = {}, Verbosity verbosity = Verbosity::normal,
                   std::string prefix = {});
  ~Console() override { clear_progress(); }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  void started(const Report& header, std::string_view fallback_reason) override;
  void progressed(double share, std::string_view activity) override;
  void finished(const CheckResult& result, std::size_t done, std::size_t total) override;
  void remarked(std::string_view text) override;

  void clear_progress();

 private:
  std::string estimate(double share) const;

  Verbosity verbosity_;
  Expectations expectations_;
  Report header_;
  std::optional<Gate> gate_;  // Of those two, once the run has started.
  std::string prefix_;
  bool live_;
  bool progress_shown_ = false;
  std::size_t not_passed_ = 0;
  Stopwatch since_start_;
  Stopwatch since_shown_;
};

}  // namespace hipconform
