#include "tests/support/product.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

#include "base/descriptor.hpp"
#include "base/process.hpp"
#include "embedded/reference_headers.hpp"
#include "reports/json/report_json.hpp"
#include "suites/catalogue.hpp"

namespace hipconform::testing {

Arguments operator+(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string test_rocm() {
  const char* folder = std::getenv("HIP_CONFORM_TEST_ROCM");
  if (folder == nullptr) throw std::runtime_error("set HIP_CONFORM_TEST_ROCM, or run scripts/test");
  return folder;
}

Arguments on_emulator(const std::string& arch) {
  return {"--rocm", test_rocm(), "--arch", arch, "--target", "emulator"};
}

Arguments filters(const Arguments& globs) {
  Arguments arguments;
  for (const std::string& glob : globs) arguments.insert(arguments.end(), {"--filter", glob});
  return arguments;
}

std::string Sandbox::write(const std::string& name, std::string_view content) const {
  std::filesystem::create_directories(path(name).parent_path());
  write_file_atomically(path(name), content, Durability::cache);
  return path(name).string();
}

std::string Sandbox::read(const std::string& name) const { return read_file(path(name), 1U << 30); }

Outcome Sandbox::run(const Arguments& arguments, std::string_view input) const {
  return run_program(Arguments{HIP_CONFORM_EXECUTABLE} + arguments, input);
}

Outcome Sandbox::run_program(const Arguments& command, std::string_view input) const {
  return wait(spawn(command, input));
}

pid_t Sandbox::start(const Arguments& arguments) const {
  return spawn(Arguments{HIP_CONFORM_EXECUTABLE} + arguments, {});
}

pid_t Sandbox::spawn(Arguments command, std::string_view input) const {
  std::filesystem::create_directories(path("tmp"));
  const std::string cache = has_own_cache ? path("cache").string() : HIP_CONFORM_TEST_CACHE;
  command = Arguments{"env", "HIP_CONFORM_CACHE=" + cache, "TMPDIR=" + path("tmp").string()} +
            variables + command;
  const auto open = [this](const char* name, std::string_view content, int mode) {
    return Descriptor(::open(write(name, content).c_str(), mode | O_CLOEXEC));
  };
  const Descriptor in = open("stdin", input, O_RDONLY);
  const Descriptor out = open("stdout", "", O_WRONLY);
  const Descriptor err = open("stderr", "", O_WRONLY);
  return hipconform::spawn({.arguments = std::move(command),
                            .descriptors = {{STDIN_FILENO, in.number()},
                                            {STDOUT_FILENO, out.number()},
                                            {STDERR_FILENO, err.number()}},
                            .working_folder = folder_.path()});
}

Outcome Sandbox::wait(pid_t process) const {
  int status = 0;
  rusage usage{};
  ::wait4(process, &status, 0, &usage);
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), read("stdout"),
          read("stderr"), usage.ru_maxrss};
}

Report Sandbox::report(const std::string& name) const { return read_report(path(name)); }

void edit_reference_header(const Sandbox& box, const std::string& file, const std::string& original,
                           const std::string& replacement) {
  std::string text(embedded_text(reference_headers(), "hip/" + file));
  box.write("hdr/hip/" + file, text.replace(text.find(original), original.size(), replacement));
  std::filesystem::create_directories(box.path("hdr/hip/reference"));
}

bool has_user_namespaces(const Sandbox& box) {
  return box.run_program({"unshare", "--map-root-user", "--mount", "true"}).status == 0;
}

Arguments with_device_file(const Sandbox& box, const std::string& file, const std::string& opened) {
  box.write("dev/" + file, "");
  box.write("dev/null", "");
  const std::string script = "mount --bind /dev/null dev/null; mount --bind /dev/zero dev/" + file +
                             "; mount --rbind dev /dev; exec \"$@\" 9</dev/" + opened;
  return {"unshare", "--map-root-user", "--mount", "sh", "-ec", script, "sh"};
}

Arguments in_place_of_hsa(const std::string& library) {
  return {"unshare",
          "--map-root-user",
          "--mount",
          "sh",
          "-ec",
          R"(mount --bind "$1" "$2"; shift 2; exec "$@")",
          "sh",
          library,
          test_rocm() + "/lib/libhsa-runtime64.so.1"};
}

const Catalogue& catalogue() {
  static const Catalogue shipped = shipped_catalogue();
  return shipped;
}

std::vector<CheckResult> without_times(const Report& report) {
  std::vector<CheckResult> results = report.checks;
  for (CheckResult& result : results) result.seconds = 0;
  return results;
}

const CheckResult& result_of(const Report& report, std::string_view id) {
  const auto found = std::ranges::find(report.checks, id, &CheckResult::id);
  if (found == report.checks.end()) throw std::runtime_error("no result for " + std::string(id));
  return *found;
}

}  // namespace hipconform::testing
