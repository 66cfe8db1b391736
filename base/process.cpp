#include "base/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <system_error>

#include "base/descriptor.hpp"
#include "base/files.hpp"

namespace hipconform {
namespace {

constexpr std::uint64_t max_output_bytes = 16 << 20;

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

[[noreturn]] void fail_to_run(const std::string& program, int error) {
  throw std::system_error(error, std::generic_category(), "cannot run " + program);
}

}  // namespace

pid_t spawn(ProcessOptions options) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [there, here] : options.descriptors) {
    posix_spawn_file_actions_adddup2(&actions, here, there);
  }
  if (!options.descriptors.contains(STDIN_FILENO)) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  if (!options.working_folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, options.working_folder.c_str());
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (options.own_process_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  const std::string& name = options.arguments.front();
  pid_t child = -1;
  const int error =
      ::posix_spawnp(&child, (options.executable.empty() ? name : options.executable).c_str(),
                     &actions, &attributes, null_terminated(options.arguments).data(),
                     options.environment ? null_terminated(*options.environment).data() : environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) fail_to_run(name, error);
  return child;
}

ProcessOutput run_process(std::vector<std::string> arguments) {
  const std::string name = arguments.front();
  const Descriptor output(::memfd_create("output", MFD_CLOEXEC));
  if (!output.is_open()) fail_to_run(name, errno);
  const pid_t child =
      spawn({.arguments = std::move(arguments),
             .descriptors = {{STDOUT_FILENO, output.number()}, {STDERR_FILENO, output.number()}}});
  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) fail_to_run(name, errno);
  }
  return {status == 0,
          read_file("/proc/self/fd/" + std::to_string(output.number()), max_output_bytes)};
}

}  // namespace hipconform
