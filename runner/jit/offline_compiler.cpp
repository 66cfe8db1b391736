#include "runner/jit/offline_compiler.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t max_output_bytes = std::uint64_t{1} << 30;

}  // namespace

Compiled compile_offline(const Toolchain& toolchain, const CompileJob& job) {
  if (!job.linked_unit.empty())
    return {BuiltProgram{.log = fmt::format("error: {}it tests run-time linking", skip_marker)}};
  const bool amd = toolchain.vendor == Vendor::amd;
  const TemporaryFolder folder;
  const fs::path source = folder.path() / (amd ? source_name : "checks.cu");
  const fs::path output = folder.path() / "checks.out";
  const fs::path rule = folder.path() / "checks.d";
  // So that messages are the same in every run.
  write_file_atomically(source, fmt::format("#line 1 \"{}\"\n{}\n", source_name, job.source),
                        Durability::cache);
  for (const NamedHeader& header : job.headers) {
    fs::create_directories((folder.path() / header.name).parent_path());
    write_file_atomically(folder.path() / header.name, header.text + "\n", Durability::cache);
  }

  std::vector<std::string> command{toolchain.offline_compiler, "-I" + folder.path().string()};
  command.insert(command.end(), job.options.begin(), job.options.end());
  if (amd) command.insert(command.end(), {"--cuda-device-only", "--no-gpu-bundle-output"});
  command.insert(command.end(), {amd ? "-c" : "-cubin", "-MD", "-MF", rule, source, "-o", output});
  const ProcessOutput run = run_process(command);

  Compiled compiled{BuiltProgram{.built = run.succeeded, .log = run.text}};
  if (run.succeeded) compiled.program.code_object = read_file(output, max_output_bytes);
  if (fs::exists(rule)) compiled.files_read = files_in_make_rule(rule, folder.path());
  // Clang's driver reports how its own child ended.
  const auto says = [&](const char* text) {
    return !run.succeeded && run.text.find(text) != std::string::npos;
  };
  compiled.crashed =
      says("command failed with exit code 139") || says("command: Segmentation fault");
  if (!compiled.crashed &&
      (says("unable to execute command") || (!run.succeeded && !says("error") && !says("fatal"))))
    throw std::runtime_error(
        fmt::format("{} failed: {}", command.front(), clipped(run.text, 1000)));
  return compiled;
}

}  // namespace hipconform
