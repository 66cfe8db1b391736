#pragma once

// Made-up results and reports, and small tools that the tests of reports/ share.

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "reports/model/counts.hpp"
#include "reports/model/report.hpp"

namespace hipconform::samples {

// Markup of every format, a terminal escape, and bytes that are not UTF-8.
extern const std::string hostile;

// Over a whole 16-bit domain.
CheckResult passing(const std::string& id);
CheckResult failing(const std::string& id, const ClassCounts& classes);
// The same, as a sample of a larger domain.
CheckResult sampled(CheckResult check);
CheckResult ended(const std::string& id, Status status, const std::string& reason);

// A run on a GPU that could be certified, if it had the checks.
Report report_of(std::vector<CheckResult> checks);

// Such a run, in which every check of the must-pass list passes.
Report complete_report();

CheckResult& check_in(Report& report, const std::string& id);

// Has every field of the model, with `text` in each that holds free text.
Report rich_report(const std::string& text);

// A few random cuts, copies and changed bytes.
std::string mangled(std::string text, std::mt19937_64& random);

// The message of the InputError that `action` throws, or "accepted".
std::string refusal_of(const std::function<void()>& action);

struct ToolRun {
  int status = 0;
  std::string output;  // Standard output and standard error.
};

// Runs a program from PATH in an empty folder, with no shell.
ToolRun run_tool(const std::vector<std::string>& words);

ToolRun validate_against_schema(const std::vector<std::string>& reports);

// The tests are repeatable, so each has a fixed seed.
std::mt19937_64 seeded(std::uint64_t seed);

}  // namespace hipconform::samples
