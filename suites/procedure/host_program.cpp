#include "suites/procedure/host_program.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <system_error>

#include "headers/reference.hpp"
#include "reports/io/split.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t max_output_bytes = 16 << 20;

std::string_view first_error(std::string_view log) {
  const auto lines = split(log, "\n");
  const auto found = std::ranges::find_if(
      lines, [](std::string_view line) { return line.find("error") != std::string_view::npos; });
  return found == lines.end() ? lines.front() : found->substr(found->find("error"));
}

std::optional<std::uint64_t> printed_value(std::string_view output, std::string_view label) {
  for (const std::string_view line : split(output, "\n")) {
    const std::size_t equals = line.rfind('=');
    if (equals == std::string_view::npos || line.substr(0, equals) != label) continue;
    std::uint64_t value = 0;
    if (std::from_chars(&line[equals] + 1, line.end(), value).ec == std::errc()) return value;
  }
  return std::nullopt;
}

}  // namespace

std::optional<fs::path> find_program(const std::vector<std::string>& names) {
  const char* const search_path = std::getenv("PATH");
  for (const std::string& name : names) {
    for (const std::string_view folder : split(search_path ? search_path : "", ":")) {
      fs::path program = fs::path(folder) / name;
      if (program.is_absolute() && access(program.c_str(), X_OK) == 0) return program;
    }
  }
  return std::nullopt;
}

HostProgram::HostProgram(const Platform& platform) : root_(platform.environment.toolchain.path) {
  const std::string& header_set = platform.environment.header_set;
  const bool is_folder = header_set != "vendor" && header_set != "reference";
  if (is_folder) {
    // Only hip/ is under test. Beside it may lie a part of another system's C library.
    const fs::path chosen = header_folders_.emplace_back(folder_.path() / "chosen");
    fs::create_directory(chosen);
    fs::create_directory_symlink(fs::absolute(header_set) / "hip", chosen / "hip");
  }
  header_folders_.push_back(folder_.path());
  // What a folder lacks comes from the set that it is a copy of.
  if (header_set == "reference" ||
      (is_folder && fs::is_directory(fs::path(header_set) / "hip/reference"))) {
    for (const EmbeddedFile& header : reference_headers()) supply_header(header.name, header.text);
  } else {
    header_folders_.push_back(root_ / "include");
  }
}

bool HostProgram::has_reference_headers() const { return has_header("hip/reference/base.h"); }

bool HostProgram::has_header(std::string_view name) const {
  return std::ranges::any_of(header_folders_, [&](const fs::path& folder) {
    std::error_code ignored;
    return fs::is_regular_file(folder / name, ignored);
  });
}

void HostProgram::supply_header(std::string_view name, std::string_view text) {
  const fs::path file = folder_.path() / name;
  fs::create_directories(file.parent_path());
  write_file_atomically(file, text, Durability::cache);
}

void HostProgram::judge(const fs::path& compiler, std::vector<std::string> options,
                        std::string_view source, std::span<const Printed> expected,
                        Tally& tally) const {
  const std::string program = folder_.path() / "program";
  write_file_atomically(program + ".cpp", source, Durability::cache);
  tally.note("host code built with " + compiler.string());

  options.insert(options.begin(), compiler);
  for (const fs::path& folder : header_folders_) options.push_back("-I" + folder.string());
  options.insert(options.end(),
                 {"-std=c++17", "-fPIC", "-c", program + ".cpp", "-o", program + ".o"});
  const Outcome compiled = execute(std::move(options));
  if (!tally.require(compiled.succeeded, "does not build",
                     fmt::format("host code does not build: {}", first_error(compiled.output)))) {
    return;
  }
  // A HIP compiler would link the HIP runtime, for which the program has its own stand-ins.
  const Outcome linked = execute(
      {find_program({"c++", "g++", "clang++"}).value_or(compiler), program + ".o", "-o", program});
  if (!linked.succeeded) {
    throw std::runtime_error(
        fmt::format("cannot link host code: {}", split(linked.output, "\n")[0]));
  }

  const Outcome ran = execute({program});
  tally.require(ran.succeeded, "crash", "the host program did not end normally");
  for (const Printed& line : expected) {
    if (const auto value = printed_value(ran.output, line.label)) {
      tally.plan(1);
      tally.compare("wrong value", line.value, *value, [&] { return std::string(line.label); });
    } else {
      tally.require(false, "no value", fmt::format("nothing was seen of {}", line.label));
    }
  }
}

HostProgram::Outcome HostProgram::execute(std::vector<std::string> command) const {
  const fs::path log = folder_.path() / "output";
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot run " + command[0]);

  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), command[0]);
  }
  return {status == 0, read_file(log, max_output_bytes)};
}

}  // namespace hipconform
