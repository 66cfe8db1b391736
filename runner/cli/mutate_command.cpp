#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/mutation/mutant_run.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/toolchain/arch.hpp"

namespace hipconform {
namespace {

constexpr std::uint64_t largest_list = 4 << 20;
constexpr std::uint64_t largest_sample = 1000000;

struct MutateOptions {
  MutationRequest request{.run = {.target = TargetChoice::emulator, .headers = "reference"}};
  std::vector<std::string> lists;
  std::uint64_t sample = largest_sample;
  bool generic_only = false;
};

std::vector<Mutant> chosen_mutants(const Catalogue& catalogue, const MutateOptions& options,
                                   Vendor vendor) {
  const bool generic_only = options.generic_only || options.request.run.headers != "reference";
  if (generic_only && !options.lists.empty()) {
    throw InputError(
        "a list changes the reference headers, so it cannot go with --generic, other headers or "
        "NVIDIA");
  }
  std::vector<Mutant> mutants =
      options.lists.empty() && !generic_only ? shipped_mutants() : std::vector<Mutant>();
  for (const std::string& list : options.lists) {
    std::ranges::move(parse_mutants(read_file(list, largest_list), list),
                      std::back_inserter(mutants));
  }
  const RunSettings& settings = options.request.run.settings;
  const std::vector<const Check*> checks = catalogue.select(settings.filters);
  if (options.lists.empty())
    std::ranges::move(generic_mutants(checks, settings, vendor), std::back_inserter(mutants));
  if (!settings.filters.empty()) {
    std::erase_if(mutants, [&](const Mutant& mutant) {
      return std::ranges::count(checks, mutant.check, &Check::id) == 0;
    });
  }
  if (options.request.run.depth == Depth::quick) {
    std::erase_if(mutants, [](const Mutant& mutant) { return mutant.needs_exhaustive; });
  }
  if (mutants.empty()) throw InputError("no mutant is selected");
  return sample_of(std::move(mutants), options.sample, settings.seed);
}

std::string_view name_of(MutantOutcome outcome) {
  switch (outcome) {
    case MutantOutcome::caught_quick: return "quick";
    case MutantOutcome::caught_exhaustive: return "exhaustive";
    case MutantOutcome::missed: return "MISSED";
    case MutantOutcome::not_applicable: return "n/a";
    case MutantOutcome::broken: break;
  }
  return "BROKEN";
}

void show(const MutantRun& mutant_run) {
  constexpr std::string_view indent = "            ";
  const Mutant& mutant = *mutant_run.mutant;
  std::string text = fmt::format("{:<10}  {}  {}\n", name_of(mutant_run.outcome), mutant.check,
                                 clipped(mutant.description));
  const bool caught = mutant_run.outcome == MutantOutcome::caught_quick ||
                      mutant_run.outcome == MutantOutcome::caught_exhaustive;
  if (!caught && !mutant.generic) text += fmt::format("{}{}\n", indent, clipped(mutant.origin));
  text += fmt::format("{}{}\n", indent, clipped(mutant_run.evidence, caught ? 160 : 600));
  if (!mutant_run.also_caught_by.empty()) {
    text += fmt::format("{}also caught by {}\n", indent, joined(mutant_run.also_caught_by, " "));
  }
  print(stdout, text);
}

ExitStatus mutate(const Catalogue& catalogue, MutateOptions options) {
  RunRequest& run = options.request.run;
  const bool nvidia =
      run.arch.empty() ? !run.cuda.empty() : parse_arch(run.arch).vendor == Vendor::nvidia;
  if (nvidia && run.headers == "reference") run.headers = "vendor";
  const std::vector<Mutant> mutants =
      chosen_mutants(catalogue, options, nvidia ? Vendor::nvidia : Vendor::amd);
  catch_interrupts();
  const std::vector<MutantRun> mutant_runs = try_mutants(catalogue, mutants, options.request, show);
  const auto count = [&](MutantOutcome outcome) {
    return std::ranges::count(mutant_runs, outcome, &MutantRun::outcome);
  };
  const auto idle = count(MutantOutcome::not_applicable);
  print(
      stdout,
      fmt::format("{}: {} caught at quick depth, {} at exhaustive depth, {} missed, {} broken{}\n",
                  counted(mutant_runs.size(), "mutant"), count(MutantOutcome::caught_quick),
                  count(MutantOutcome::caught_exhaustive), count(MutantOutcome::missed),
                  count(MutantOutcome::broken),
                  idle > 0 ? fmt::format(", {} not applicable", idle) : ""));
  if (idle == std::ssize(mutant_runs)) return ExitStatus::no_verdict;
  return count(MutantOutcome::missed) + count(MutantOutcome::broken) == 0 ? ExitStatus::conforms
                                                                          : ExitStatus::deviates;
}

}  // namespace

Action declare_mutate(Options& command) {
  const auto options = std::make_shared<MutateOptions>();
  command.values({"LIST", "FILE",
                  "Files of mutants (default: those that the suites ship, and the generic ones)"},
                 options->lists);
  declare_request_options(command, options->request.run);
  command.remove({"--shard", "--exclude"});
  command.describe(
      "--headers",
      "Other headers than the reference set get only generic mutants (default: reference)");
  command.flag("--generic", "Plant only the faults that wrap a call, which work with any headers",
               options->generic_only);
  command.describe("--arch", "The processor for mutants that name none (default: gfx1100)");
  command.describe("--target", "Where to run the mutants (default: emulator)");
  command.describe("--depth", "quick leaves out the mutants that only exhaustive depth catches");
  command.number({"--sample", "N", "Plant only this many faults, chosen by --seed"}, 1,
                 largest_sample, [options](std::uint64_t count) { options->sample = count; });
  command.flag("--whole-suite", "Also name the other checks of its suite that catch each mutant",
               options->request.whole_suite);
  command.set_footer("Example: hip-conform mutate --filter fp16 --sample 10");
  return [options](const Catalogue& catalogue) { return mutate(catalogue, *options); };
}

}  // namespace hipconform
