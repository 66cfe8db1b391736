#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <array>
#include <memory>

#include "reports/io/files.hpp"
#include "reports/render/plain_text.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/mutation/trial.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/supervisor/plan.hpp"

namespace hipconform {
namespace {

constexpr std::uint64_t largest_list = 4 << 20;
constexpr int largest_sample = 1000000;

struct MutateOptions {
  MutationRequest request{.run = {.target = TargetChoice::emulator}};
  std::vector<std::string> lists;
  int sample = largest_sample;
};

std::vector<Mutant> chosen_mutants(const MutateOptions& options) {
  std::vector<Mutant> mutants = options.lists.empty() ? shipped_mutants() : std::vector<Mutant>();
  for (const std::string& list : options.lists) {
    std::ranges::move(parse_mutants(read_file(list, largest_list), list),
                      std::back_inserter(mutants));
  }
  const RunSettings& settings = options.request.run.settings;
  if (!settings.filters.empty()) {
    const std::vector<const Check*> checks = select_checks(settings.filters);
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

void show(const Trial& trial) {
  constexpr std::array fates{"quick", "exhaustive", "MISSED", "BROKEN"};  // In the order of Fate.
  constexpr std::string_view indent = "            ";
  const Mutant& mutant = *trial.mutant;
  std::string text = fmt::format("{:<10}  {}  {}\n", fates.at(static_cast<std::size_t>(trial.fate)),
                                 mutant.check, clipped(mutant.description));
  const bool caught = trial.fate == Fate::caught_quick || trial.fate == Fate::caught_exhaustive;
  if (!caught) text += fmt::format("{}{}\n", indent, clipped(mutant.origin));
  text += fmt::format("{}{}\n", indent, clipped(trial.evidence, caught ? 160 : 600));
  if (!trial.also_caught_by.empty()) {
    text += fmt::format("{}also caught by {}\n", indent, joined(trial.also_caught_by, " "));
  }
  print(stdout, text);
}

ExitStatus mutate(const MutateOptions& options) {
  const std::vector<Mutant> mutants = chosen_mutants(options);
  catch_interrupts();
  const std::vector<Trial> trials = try_mutants(mutants, options.request, show);
  const auto count = [&](Fate fate) { return std::ranges::count(trials, fate, &Trial::fate); };
  print(stdout,
        fmt::format("{}: {} caught at quick depth, {} at exhaustive depth, {} missed, {} broken\n",
                    counted(trials.size(), "mutant"), count(Fate::caught_quick),
                    count(Fate::caught_exhaustive), count(Fate::missed), count(Fate::broken)));
  return count(Fate::missed) + count(Fate::broken) == 0 ? ExitStatus::conforms
                                                        : ExitStatus::deviates;
}

}  // namespace

Action declare_mutate(CLI::App& command) {
  const auto options = std::make_shared<MutateOptions>();
  command.add_option("LIST", options->lists, "Files of mutants (those that the suites ship)");
  declare_request_options(command, options->request.run);
  for (const char* flag : {"--headers", "--shard"}) command.remove_option(command.get_option(flag));
  command.get_option("--arch")->description("For mutants that name none (gfx1100)");
  command.get_option("--target")->description("Where to run them (emulator)");
  command.get_option("--depth")->description("quick leaves out all that needs exhaustive depth");
  command.add_option("--sample", options->sample, "Only this many, chosen by --seed")
      ->check(CLI::Range(1, largest_sample));
  command.add_flag("--whole-suite", options->request.whole_suite,
                   "Also name the other checks of its suite that catch each mutant");
  command.footer("Example: hip-conform mutate --filter fp16 --sample 10");
  return [options] { return mutate(*options); };
}

}  // namespace hipconform
