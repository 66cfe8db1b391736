#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "reports/model/report.hpp"
#include "suites/harness/catalogue.hpp"

// Runs the real executable, as a user would.
namespace hipconform::testing {

using Arguments = std::vector<std::string>;

Arguments operator+(Arguments first, const Arguments& second);

// The folder of ROCm 6.3.3. Throws unless HIP_CONFORM_TEST_ROCM is set, as scripts/test sets it.
std::string test_rocm();

// --rocm, --arch and --target for the emulator.
Arguments on_emulator(const std::string& arch = "gfx1100");

// A --filter for each.
Arguments filters(const Arguments& globs);

struct Outcome {
  int status = -1;  // 128 + N after signal N.
  std::string out;
  std::string err;
  long peak_memory_kib = 0;  // Of the largest among the process and its children.
};

// A folder of its own to run in.
class Sandbox {
 public:
  // Each is "NAME=value", and is added to the environment of later commands.
  std::vector<std::string> variables;
  // The folder "cache" in it, for a test of caching. Otherwise all tests share one in the build
  // folder, which spares each run the hashing of the compiler's libraries.
  bool has_own_cache = false;

  std::filesystem::path path(const std::string& name) const { return folder_.path() / name; }
  // Gives the file's whole path.
  std::string write(const std::string& name, std::string_view content) const;
  std::string read(const std::string& name) const;

  // hip-conform with these arguments.
  Outcome run(const Arguments& arguments, std::string_view input = {}) const;
  // Any program on PATH.
  Outcome run_program(const Arguments& command, std::string_view input = {}) const;

  // As run(), in two steps. Its output so far is in the files "stdout" and "stderr".
  pid_t start(const Arguments& arguments) const;
  Outcome wait(pid_t process) const;

  Report report(const std::string& name = "hip-conform-report.json") const;

 private:
  pid_t spawn(Arguments command, std::string_view input) const;

  TemporaryFolder folder_;
};

// Makes hdr/ in the sandbox a copy of the reference headers in which `file`, from the hip/ folder,
// has `replacement` in place of the first `original`. Other files that hdr/ has stay.
void edit_reference_header(const Sandbox& box, const std::string& file, const std::string& original,
                           const std::string& replacement);

bool has_user_namespaces(const Sandbox& box);
// The start of a command line. What follows it sees a /dev with only `file` and null in it, and has
// /dev/`opened` open.
Arguments with_device_file(const Sandbox& box, const std::string& file, const std::string& opened);

// The start of a command line. What follows it finds `library` in the place of ROCm's HSA library.
Arguments in_place_of_hsa(const std::string& library);

// The shipped catalogue, made once.
const Catalogue& catalogue();

// The results, with every time set to zero, so that those of two runs can be compared.
std::vector<CheckResult> without_times(const Report& report);

// Throws if the report has none.
const CheckResult& result_of(const Report& report, std::string_view id);

}  // namespace hipconform::testing
