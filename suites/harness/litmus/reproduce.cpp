#include "suites/harness/litmus/reproduce.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "base/text_template.hpp"
#include "embedded/litmus_files.hpp"
#include "suites/harness/litmus/launch.hpp"
#include "suites/harness/litmus/model.hpp"
#include "suites/harness/litmus/runner.hpp"

namespace hipconform::litmus {
namespace {

std::string outcome_rows(const Threads& form, const OutcomeSet& outcomes) {
  const Observations observations(form);
  std::string rows;
  for (unsigned outcome = 0; outcome < hc::outcome_count; ++outcome) {
    if (outcomes[outcome])
      rows += fmt::format("    {{{}, \"{}\"}},\n", outcome, observations.text(outcome));
  }
  return rows;
}

std::string variation_rows(Launch launch, const Budget& budget, const Placement& placement,
                           Random& random) {
  constexpr unsigned variations = 16;
  std::string rows;
  for (unsigned k = 0; k < variations; ++k) {
    vary(launch, budget, placement, random);
    rows += fmt::format("    {{{}, {{{:#x}}}, {}, {}, {}, {}, {}, {}}},\n", launch.stride,
                        fmt::join(launch.spreads, ", "), launch.max_wait, launch.polls,
                        launch.warms, launch.jitter_mask, launch.own_stress, launch.stress_rounds);
  }
  return rows;
}

std::string field_statements(const Launch& launch) {
  std::vector<std::string> statements;
  const auto set = [&](const std::string& name, std::uint32_t value) {
    statements.push_back(fmt::format("l.{} = {};", name, value));
  };
  set("threads", launch.threads);
  set("register_count", launch.register_count);
  for (unsigned k = 0; k < launch.register_count; ++k)
    set(fmt::format("register_owners[{}]", k), launch.register_owners[k]);
  set("final_count", launch.final_count);
  for (unsigned k = 0; k < launch.final_count; ++k)
    set(fmt::format("final_locations[{}]", k), launch.final_locations[k]);
  set("lane_bits", launch.lane_bits);
  set("waves_per_block", launch.waves_per_block);
  set("teams", launch.teams);
  set("rounds", launch.rounds);
  return fmt::format("{}", fmt::join(statements, "\n  "));
}

Reproduction reproduce_form(const LitmusTest& test, std::size_t form, Mode mode,
                            Platform platform) {
  if (test.placement.cpu)
    throw InputError(test.name + " has a thread on the CPU, which repro cannot write");
  // Enough teams to fill a small GPU, and few enough for a table that can be read.
  platform.compute_units = 8;
  const Budget budget = budget_for(platform, test.placement);
  Launch launch = launch_of(test, budget, platform);
  Random random(platform.settings.seed);
  const WaveLayout layout = lay_out_waves(test.placement, launch.threads, launch.teams,
                                          platform.wave_size, launch.teams / 8 + 1, random);
  launch.waves_per_block = layout.waves_per_block;
  std::string roles;
  for (const auto& [role, team, lane_xor] : layout.wave_roles)
    roles += fmt::format("    {{{}, {}, {}}},\n", role, team, lane_xor);

  const Threads& threads = test.forms[form];
  const OutcomeSet allowed = behaviour_of(threads, test.placement).allowed;
  const OutcomeSet in_control = behaviour_of(test.control, test.placement).allowed;
  return {.programs = {program_of(kernel_source(test), platform, mode)},
          .kernel = kernel_name(test),
          .layout = std::string(embedded_text(litmus_files(), "litmus/litmus_layout.h")),
          .host = substitute(
              embedded_text(litmus_files(), "litmus/reproduce.hip.in"),
              {{"ROLES", roles},
               {"VARIATIONS", variation_rows(launch, budget, test.placement, random)},
               {"ALLOWED", outcome_rows(threads, allowed)},
               {"WEAK", outcome_rows(threads, in_control & ~allowed)},
               {"FIELDS", field_statements(launch)},
               {"WIDEST_STRIDE", std::to_string(widest_stride)},
               {"KERNEL", kernel_name(test)},
               {"LAUNCHES", std::to_string(budget.launches)},
               {"FORM", std::to_string(form + 1)},
               {"TEXT", string_literal("forbidden outcomes of " + form_name(test, threads))}})};
}

}  // namespace

Reproduction reproduce(const std::vector<LitmusTest>& tests, Mode mode, const Example* example,
                       const Platform& platform) {
  if (example == nullptr) return reproduce_form(tests.front(), 0, mode, platform);
  for (const LitmusTest& test : tests) {
    for (std::size_t form = 0; form < test.forms.size(); ++form) {
      if (example->text.starts_with(form_name(test, test.forms[form]) + ":"))
        return reproduce_form(test, form, mode, platform);
    }
  }
  refuse_example(example);
}

}  // namespace hipconform::litmus
