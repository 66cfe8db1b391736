#pragma once

#include <cstdio>

#include "base/stopwatch.hpp"
#include "reports/gate/verdict.hpp"
#include "runner/supervisor/observer.hpp"
#include "runner/supervisor/request.hpp"

namespace hipconform {

inline constexpr std::string_view default_report = "hip-conform-report.json";

// On a terminal it is cut to the width, and has colour unless NO_COLOR is set.
std::string summary_for_stdout(const Report& report, const Verdict& verdict,
                               std::string explain_arguments);

// " --report FILE", or nothing for the default one.
std::string report_arguments(const std::string& path);
// Those that choose the toolchain, the headers and the options, each after a space.
std::string build_arguments(const RunRequest& request);
// With those, all that `explain` needs in order to build as this run does.
std::string explain_arguments(const RunRequest& request, const std::vector<std::string>& checks);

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

  Expectations expectations_;
  Verbosity verbosity_;
  Report header_;
  std::string prefix_;
  bool live_;
  bool progress_shown_ = false;
  std::size_t not_passed_ = 0;
  Stopwatch since_start_;
  Stopwatch since_shown_;
};

}  // namespace hipconform
