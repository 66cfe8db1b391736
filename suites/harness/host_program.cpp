#include "suites/harness/host_program.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "base/process.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "embedded/reference_headers.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

std::string first_error(std::string_view log) {
  return first_line_of(log.substr(contains(log, "error") ? log.find("error") : 0));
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

// `rule` is what -MMD wrote. The files in `own_folder` are hip-conform's own.
void add_headers_read(const fs::path& rule, const fs::path& own_folder, Tally& tally) {
  for (const fs::path& path : files_in_make_rule(rule, own_folder))
    tally.add_file(path, sha256_of_file(path));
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

Tally HostProgram::judge(const fs::path& compiler, std::vector<std::string> options,
                         std::string_view source, std::span<const Printed> expected) const {
  Tally tally(2 + expected.size());  // It builds, it exits with 0, and it prints each line.
  const std::string program = folder_.path() / "program";
  write_file_atomically(program + ".cpp", source, Durability::cache);
  tally.note("host code built with " + compiler.string());

  options.insert(options.begin(), compiler);
  for (const fs::path& folder : header_folders_) options.push_back("-I" + folder.string());
  options.insert(options.end(), {"-std=c++17", "-fPIC", "-c", program + ".cpp", "-o",
                                 program + ".o", "-MMD", "-MF", program + ".d"});
  const ProcessOutput compiled = run_process(std::move(options));
  if (compiled.succeeded) add_headers_read(program + ".d", folder_.path(), tally);
  if (!tally.prerequisite(
          compiled.succeeded, Mismatch::host_code_does_not_build,
          fmt::format("host code does not build: {}", first_error(compiled.text)))) {
    return tally;
  }
  // A HIP compiler would link the HIP runtime, for which the program has its own stand-ins.
  const ProcessOutput linked = run_process(
      {find_program({"c++", "g++", "clang++"}).value_or(compiler), program + ".o", "-o", program});
  if (!linked.succeeded) {
    throw std::runtime_error(fmt::format("cannot link host code: {}", split(linked.text, "\n")[0]));
  }

  const ProcessOutput ran = run_process({program});
  tally.require(ran.succeeded, Mismatch::crash, "the host program did not end normally");
  for (const Printed& line : expected) {
    if (const auto value = printed_value(ran.text, line.label)) {
      tally.compare(Mismatch::wrong_value, line.value, *value,
                    [&] { return std::string(line.label); });
    } else {
      tally.require(false, Mismatch::no_value, fmt::format("nothing was seen of {}", line.label));
    }
  }
  return tally;
}

}  // namespace hipconform
