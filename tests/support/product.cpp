#include "tests/support/product.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>

#include "reports/json/report_json.hpp"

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
  command = Arguments{"env", "HIP_CONFORM_CACHE=" + path("cache").string(),
                      "TMPDIR=" + path("tmp").string()} +
            variables + command;
  std::vector<char*> argv(command.size() + 1);
  std::ranges::transform(command, argv.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, write("stdin", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, write("stdout", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 2, write("stderr", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, folder_.path().c_str());
  pid_t process = -1;
  const int error = ::posix_spawnp(&process, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "posix_spawnp");
  return process;
}

Outcome Sandbox::wait(pid_t process) const {
  int status = 0;
  rusage usage{};
  ::wait4(process, &status, 0, &usage);
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), read("stdout"),
          read("stderr"), usage.ru_maxrss};
}

Report Sandbox::report(const std::string& name) const { return read_report(path(name)); }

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
