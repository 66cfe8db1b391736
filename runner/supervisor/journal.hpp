#pragma once

#include <filesystem>
#include <vector>

#include "base/descriptor.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

// REPORT.journal: a line that describes the run, then a line for each result as it arrives. It lets
// --resume go on after a kill, and is removed once the whole report is written.
class Journal {
 public:
  // With `resume`, takes over the results of an earlier run, and throws InputError if that was not
  // the same run as `header` describes. Keeps nothing if `report` is empty or is no plain file.
  Journal(const std::filesystem::path& report, const Report& header, bool resume);

  // Without those that ended in an error, which deserve another try.
  const std::vector<CheckResult>& earlier_results() const { return earlier_; }

  void append(const CheckResult& result);
  void remove();

 private:
  std::size_t read_earlier(const Report& header);

  std::filesystem::path path_;
  Descriptor file_;
  std::vector<CheckResult> earlier_;
};

}  // namespace hipconform
