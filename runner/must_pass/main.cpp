// Prints the must-pass list for this build's catalogue: see docs/certification.md.
#include <cstdio>
#include <span>

#include "reports/json/report_json.hpp"
#include "runner/must_pass/rows.hpp"
#include "suites/catalogue.hpp"

int main(int argc, char** argv) try {
  using namespace hipconform;
  std::vector<Report> reports;
  for (const char* path : std::span(argv, argc).subspan(1)) reports.push_back(read_report(path));
  const std::string text =
      must_pass_text(must_pass_rows(shipped_catalogue(), reports, newest_must_pass_list()));
  return std::fputs(text.c_str(), stdout) < 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "hip-conform-must-pass: %s\n", error.what());
  return 2;
}
