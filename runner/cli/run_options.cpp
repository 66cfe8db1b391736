#include "runner/cli/run_options.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "reports/model/names.hpp"
#include "runner/toolchain/flags.hpp"
#include "runner/user/checks_file.hpp"

namespace hipconform {
namespace {

constexpr std::uint64_t max_shards = 10000;
constexpr std::uint64_t max_jobs = 1024;
constexpr std::uint64_t max_timeout_seconds = 1000000;

Slice parse_shard(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, "/");
  if (parts.size() != 2) throw InputError("--shard takes I/N, such as 1/4, not \"" + text + "\"");
  const std::uint64_t count = whole_number(parts[1], "the N of --shard I/N", 1, max_shards);
  return {static_cast<unsigned>(whole_number(parts[0], "the I of --shard I/N", 1, count)),
          static_cast<unsigned>(count)};
}

std::string_view name_of(TargetChoice target) {
  switch (target) {
    case TargetChoice::automatic: return "auto";
    case TargetChoice::gpu: return "gpu";
    case TargetChoice::emulator: break;
  }
  return "emulator";
}

std::string_view name_of(CompilerChoice compiler) {
  return compiler == CompilerChoice::hipcc ? "hipcc" : "hiprtc";
}

template <class Enum>
void declare_choice(Options& command, const std::string& name, const std::vector<Enum>& values,
                    const std::string& help, auto& destination) {
  std::vector<std::string> names;
  names.reserve(values.size());
  for (const Enum value : values) names.emplace_back(name_of(value));
  command.choice(name, names, help,
                 [values, &destination](std::size_t index) { destination = values[index]; });
}

}  // namespace

void declare_filter_option(Options& command, std::vector<std::string>& filters) {
  command.values(
      {"--filter", "GLOB", "Select checks by id, suite or glob; repeatable (default: all)"},
      filters);
}

void declare_exclude_option(Options& command, std::vector<std::string>& excludes) {
  command.values({"--exclude", "GLOB", "Leave out checks by id, suite or glob; repeatable"},
                 excludes);
}

void declare_flags_option(Options& command, std::vector<std::string>& flags) {
  command.each_value({"--option", "FLAGS",
                      "Pass flags to the compiler, as in --option='-O1 -DNDEBUG'; repeatable"},
                     [&](const std::string& text) {
                       std::ranges::move(flags_in(text), std::back_inserter(flags));
                     });
}

void declare_checks_option(Options& command, std::vector<std::string>& paths) {
  command.values(
      {"--checks", "FILE", "Add checks of your own functions, as the suite `user`; repeatable"},
      paths);
}

Catalogue with_checks_in(const std::vector<std::string>& paths, Catalogue shipped) {
  return paths.empty() ? std::move(shipped) : with_user_checks(shipped, read_checks_files(paths));
}

void declare_toolchain_options(Options& command, RunRequest& request) {
  command.value({"--rocm", "DIR", "The ROCm to test (default: the one that `doctor` shows)"},
                [&](const std::string& text) { request.rocm = text; });
  command.value(
      {"--cuda", "DIR", "The CUDA toolkit to test (default: the one that `doctor` shows)"},
      [&](const std::string& text) { request.cuda = text; });
  command.number({"--timeout", "SECONDS", "How long a compile or a launch may take (default: 120)"},
                 1, max_timeout_seconds, [&](std::uint64_t seconds) {
                   request.timeout_seconds = static_cast<double>(seconds);
                 });
}

void declare_build_options(Options& command, RunRequest& request) {
  command.value(
      {"--headers", "vendor|reference|DIR",
       "The toolchain's headers, hip-conform's own, or those in DIR/hip (default: vendor)"},
      request.headers);
  declare_choice<CompilerChoice>(
      command, "--compiler", {CompilerChoice::hiprtc, CompilerChoice::hipcc},
      "hipcc builds ahead of time, with the headers on disk (default: hiprtc)", request.compiler);
  declare_flags_option(command, request.settings.options);
}

void declare_request_options(Options& command, RunRequest& request) {
  RunSettings& settings = request.settings;
  command.value({"--arch", "ARCH",
                 "The processor, such as gfx1100, gfx90a:xnack- or sm_90 (default: the GPU's own)"},
                request.arch);
  declare_choice<TargetChoice>(
      command, "--target", {TargetChoice::automatic, TargetChoice::gpu, TargetChoice::emulator},
      "Where to run. auto, the default, falls back to the emulator but then never exits with 0",
      request.target);
  command.value(
      {"--device", "INDEX|PCI|all",
       "The GPU to test; all gives each its own report (default: the first that matches --arch)"},
      request.device);
  declare_toolchain_options(command, request);
  declare_build_options(command, request);
  declare_choice<Depth>(
      command, "--depth", {Depth::quick, Depth::exhaustive, Depth::full},
      "Run whole domains of up to 2^16, 2^32 or 2^48 cases, and sample larger ones "
      "(default: exhaustive, but quick on the emulator)",
      request.depth);
  declare_choice<Profile>(
      command, "--profile", {Profile::portable, Profile::hip},
      "hip leaves out the cases that only CUDA's documentation specifies (default: portable)",
      settings.profile);
  declare_filter_option(command, settings.filters);
  declare_exclude_option(command, settings.excludes);
  command.number(
      {"--seed", "N", "The seed of samples, digest weights and litmus stress (default: 1)"}, 0,
      UINT64_MAX, [&](std::uint64_t seed) { settings.seed = seed; });
  command.value({"--shard", "I/N", "Run only part I of N, counted from 1; `merge` joins the parts"},
                [&](const std::string& text) { settings.shard = parse_shard(text); });
  command.number(
      {"--jobs", "N", "How many host threads and compilers to use (default: one for each core)"}, 1,
      max_jobs, [&](std::uint64_t jobs) { request.jobs = static_cast<unsigned>(jobs); });
  command.flag("--readback", "Compare every result on the host, instead of comparing digests",
               settings.readback);
  command.flag("--no-cache", "Neither read nor write the cache of golden digests and compiled code",
               settings.caches, false);
}

}  // namespace hipconform
