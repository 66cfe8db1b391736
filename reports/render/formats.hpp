#pragma once

#include <string>

#include "reports/gate/verdict.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

// What a test framework should make of one result. It fails just where the gate does.
struct TestOutcome {
  enum class Kind { passed, failed, error, skipped };

  Kind kind = Kind::passed;
  std::string message;  // One line.
  std::string evidence;
};

TestOutcome test_outcome(const CheckResult& check, const Judgement& judgement);

std::string junit_xml(const Report& report, const Verdict& verdict);

// GitHub-flavoured, and short enough for a job summary.
std::string markdown_summary(const Report& report, const Verdict& verdict);

}  // namespace hipconform
