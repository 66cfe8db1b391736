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
  command.values({"--filter", "GLOB", "An id, a suite or a glob; repeatable (all)"}, filters);
}

void declare_exclude_option(Options& command, std::vector<std::string>& excludes) {
  command.values({"--exclude", "GLOB", "Leaves out an id, a suite or a glob; repeatable"},
                 excludes);
}

void declare_flags_option(Options& command, std::vector<std::string>& flags) {
  command.each_value(
      {"--option", "FLAGS", "Compiler flags, as in --option='-O1 -DNDEBUG'; repeatable"},
      [&](const std::string& text) {
        std::ranges::move(flags_in(text), std::back_inserter(flags));
      });
}

void declare_checks_option(Options& command, std::vector<std::string>& paths) {
  command.values({"--checks", "FILE", "Adds the suite `user`, of your own functions; repeatable"},
                 paths);
}

Catalogue with_checks_in(const std::vector<std::string>& paths, Catalogue shipped) {
  return paths.empty() ? std::move(shipped) : with_user_checks(shipped, read_checks_files(paths));
}

void declare_toolchain_options(Options& command, RunRequest& request) {
  command.value({"--rocm", "DIR", "The ROCm to test, instead of the one found"},
                [&](const std::string& text) { request.rocm = text; });
  command.value({"--cuda", "DIR", "The CUDA toolkit to test, instead of the one found"},
                [&](const std::string& text) { request.cuda = text; });
  command.number({"--timeout", "SECONDS", "When a compile or a launch counts as hung (120)"}, 1,
                 max_timeout_seconds, [&](std::uint64_t seconds) {
                   request.timeout_seconds = static_cast<double>(seconds);
                 });
}

void declare_build_options(Options& command, RunRequest& request) {
  command.value({"--headers", "vendor|reference|DIR", "Which copy of the headers (vendor)"},
                request.headers);
  declare_choice<CompilerChoice>(
      command, "--compiler", {CompilerChoice::hiprtc, CompilerChoice::hipcc},
      "hipcc builds ahead of time, with the headers on disk (hiprtc)", request.compiler);
  declare_flags_option(command, request.settings.options);
}

void declare_request_options(Options& command, RunRequest& request) {
  RunSettings& settings = request.settings;
  command.value({"--arch", "ARCH", "Such as gfx1100, gfx90a:xnack- or sm_90 (the GPU's own)"},
                request.arch);
  declare_choice<TargetChoice>(
      command, "--target", {TargetChoice::automatic, TargetChoice::gpu, TargetChoice::emulator},
      "auto takes the emulator if no GPU matches, but then cannot exit with 0", request.target);
  command.value({"--device", "INDEX|PCI|all", "Which GPU (the first that matches --arch)"},
                request.device);
  declare_toolchain_options(command, request);
  declare_build_options(command, request);
  declare_choice<Depth>(command, "--depth", {Depth::quick, Depth::exhaustive, Depth::full},
                        "How many cases (quick on the emulator, exhaustive on a GPU)",
                        request.depth);
  declare_choice<Profile>(command, "--profile", {Profile::portable, Profile::hip},
                          "hip leaves out cases that rest on CUDA's documentation alone (portable)",
                          settings.profile);
  declare_filter_option(command, settings.filters);
  declare_exclude_option(command, settings.excludes);
  command.number({"--seed", "N", "Chooses samples, digest weights and stress (1)"}, 0, UINT64_MAX,
                 [&](std::uint64_t seed) { settings.seed = seed; });
  command.value({"--shard", "I/N", "Run part I of N, counted from 1, for `merge`"},
                [&](const std::string& text) { settings.shard = parse_shard(text); });
  command.number({"--jobs", "N", "Host threads and compilers (one for each core)"}, 1, max_jobs,
                 [&](std::uint64_t jobs) { request.jobs = static_cast<unsigned>(jobs); });
  command.flag("--readback", "Compare every value on the host, not digests", settings.readback);
  command.flag("--no-cache", "Neither read nor write golden digests and compiled code",
               settings.caches, false);
}

}  // namespace hipconform
