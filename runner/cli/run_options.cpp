#include "runner/cli/run_options.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "reports/io/split.hpp"
#include "reports/render/plain_text.hpp"

namespace hipconform {
namespace {

constexpr std::uint64_t most_shards = 10000;
constexpr std::uint64_t most_jobs = 1024;
constexpr std::uint64_t longest_timeout = 1000000;

// CLI11 would take -1 for a huge number, and 010 for eight.
std::uint64_t whole_number(std::string_view text, std::string_view flag, std::uint64_t lowest,
                           std::uint64_t highest) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < lowest ||
      value > highest) {
    throw InputError(fmt::format("{} takes a whole number from {} to {}, not \"{}\"", flag, lowest,
                                 highest, text));
  }
  return value;
}

Slice parse_shard(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, "/");
  if (parts.size() != 2) throw InputError("--shard takes I/N, such as 1/4, not \"" + text + "\"");
  const std::uint64_t count = whole_number(parts[1], "the N of --shard I/N", 1, most_shards);
  return {static_cast<unsigned>(whole_number(parts[0], "the I of --shard I/N", 1, count)),
          static_cast<unsigned>(count)};
}

// An empty value, as from an unset shell variable, must not quietly mean the default.
void add_text(CLI::App& command, const std::string& flag, const std::string& value_name,
              const std::string& help, std::function<void(const std::string&)> store) {
  const auto checked = [flag, store = std::move(store)](const std::string& text) {
    if (text.empty()) throw InputError(flag + " needs a value that is not empty");
    store(text);
  };
  command.add_option_function<std::string>(flag, checked, help)->type_name(value_name);
}

// `names` are in the order of the enumeration.
template <class Enum, class Destination>
void add_choice(CLI::App& command, const std::string& flag, const std::vector<std::string>& names,
                const std::string& help, Destination& destination) {
  add_text(command, flag, joined(names, "|"), help, [=, &destination](const std::string& text) {
    const auto name = std::ranges::find(names, text);
    if (name == names.end()) {
      throw InputError(fmt::format("{} takes {}, not \"{}\"", flag, joined(names, " or "), text));
    }
    destination = static_cast<Enum>(name - names.begin());
  });
}

}  // namespace

void declare_toolchain_options(CLI::App& command, RunRequest& request) {
  add_text(command, "--rocm", "DIR", "The ROCm to test, instead of the one found",
           [&](const std::string& text) { request.rocm = text; });
  add_text(command, "--cuda", "DIR", "The CUDA toolkit to test, instead of the one found",
           [&](const std::string& text) { request.cuda = text; });
  add_text(command, "--timeout", "SECONDS", "When a compile or a launch counts as hung (120)",
           [&](const std::string& text) {
             request.timeout_seconds =
                 static_cast<double>(whole_number(text, "--timeout", 1, longest_timeout));
           });
}

void declare_request_options(CLI::App& command, RunRequest& request) {
  RunSettings& settings = request.settings;
  add_text(command, "--arch", "ARCH", "Such as gfx1100, gfx90a:xnack- or sm_90 (the GPU's own)",
           [&](const std::string& text) { request.arch = text; });
  add_choice<TargetChoice>(command, "--target", {"auto", "gpu", "emulator"},
                           "auto takes the emulator if no GPU matches, but then cannot exit with 0",
                           request.target);
  add_text(command, "--device", "INDEX|PCI|all", "Which GPU (the first that matches --arch)",
           [&](const std::string& text) { request.device = text; });
  declare_toolchain_options(command, request);
  add_text(command, "--headers", "vendor|reference|DIR", "Which copy of the headers (vendor)",
           [&](const std::string& text) { request.headers = text; });
  command
      .add_option("--option", settings.options, "A compiler flag, as in --option=-O1; repeatable")
      ->type_name("FLAG")
      ->allow_extra_args(false);
  add_choice<Depth>(command, "--depth", {"quick", "exhaustive", "full"},
                    "How many cases (quick on the emulator, exhaustive on a GPU)", request.depth);
  add_choice<Profile>(command, "--profile", {"portable", "hip"},
                      "hip leaves out cases that rest on CUDA's documentation alone (portable)",
                      settings.profile);
  command.add_option("--filter", settings.filters, "An id, a suite or a glob; repeatable (all)")
      ->type_name("GLOB")
      ->allow_extra_args(false);
  add_text(command, "--seed", "N", "Chooses samples, digest weights and stress (1)",
           [&](const std::string& text) {
             settings.seed = whole_number(text, "--seed", 0, UINT64_MAX);
           });
  add_text(command, "--shard", "I/N", "Run part I of N, counted from 1, for `merge`",
           [&](const std::string& text) { settings.shard = parse_shard(text); });
  add_text(command, "--jobs", "N", "Host threads and compilers (one for each core)",
           [&](const std::string& text) {
             request.jobs = static_cast<unsigned>(whole_number(text, "--jobs", 1, most_jobs));
           });
  command.add_flag("--readback", settings.readback, "Compare every value on the host, not digests");
  command.add_flag_callback(
      "--no-cache", [&] { settings.caches = false; },
      "Neither read nor write golden digests and compiled code");
}

}  // namespace hipconform
