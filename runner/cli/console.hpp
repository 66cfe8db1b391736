#pragma once

#include <cstdio>

#include "base/stopwatch.hpp"
#include "runner/supervisor/observer.hpp"

namespace hipconform {

// Only on a terminal, and never if NO_COLOR is set.
bool wants_colour(std::FILE* stream);

// Writes and flushes. A stream that nobody reads any more is no error.
void print(std::FILE* stream, std::string_view text);

// Shows a run: what is tested on stdout, and progress on stderr. A terminal gets one line that
// changes, with an estimate; anything else gets a plain line for each result.
class Console : public RunObserver {
 public:
  // With a `prefix` for each line, several runs can share the streams.
  explicit Console(std::string prefix = {});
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

  std::string prefix_;
  bool live_;
  bool progress_shown_ = false;
  std::size_t not_passed_ = 0;
  Stopwatch since_start_;
  Stopwatch since_shown_;
};

}  // namespace hipconform
