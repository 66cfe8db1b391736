#include <memory>
#include <set>

#include "suites/fence/fence.hpp"
#include "suites/fence/groups.hpp"
#include "suites/harness/litmus/reproduce.hpp"
#include "suites/harness/litmus/runner.hpp"
#include "suites/harness/tally.hpp"

namespace hipconform::fence {
namespace {

using namespace litmus;

const Feature rdna{"rdna", {SkipKind::not_applicable, "only RDNA has a CU mode"}, is_rdna};
const Feature cpu_thread{
    "cpu_thread",
    {SkipKind::environment,
     "a CPU thread would make an emulated run unrepeatable; --depth exhaustive includes it"},
    [](const Platform& platform) {
      return !platform.emulated() || platform.settings.depth != Depth::quick;
    }};
const Feature memory_model{"memory_model",
                           {SkipKind::not_applicable, "PTX has a memory model from sm_70"},
                           [](const Platform& platform) {
                             return platform.vendor != Vendor::nvidia || sm_number(platform) >= 70;
                           }};

Needs needs_of(const LitmusGroup& group) {
  const Placement& placement = group.tests.front().placement;
  Needs needs;
  if (placement.one_wave) needs.vendor = {Vendor::amd, "PTX has no fence for one warp"};
  if (group.mode == Mode::other) needs.features.push_back(rdna);
  if (placement.cpu) needs.features.push_back(cpu_thread);
  needs.features.push_back(memory_model);
  return needs;
}

std::vector<Covered> covers_of(const LitmusGroup& group) {
  std::set<std::string> names;
  for (const LitmusTest& test : group.tests) {
    for (const Threads& form : test.forms) {
      for (std::string& name : fence_names(form)) names.insert(std::move(name));
    }
  }
  std::vector<Covered> covers;
  covers.reserve(names.size());
  for (const std::string& name : names) covers.push_back(covered_fence(name));
  return covers;
}

std::vector<Program> group_programs(const LitmusGroup& group, const Platform& platform) {
  std::vector<Program> programs;
  programs.reserve(group.tests.size());
  for (const LitmusTest& test : group.tests)
    programs.push_back(program_of(kernel_source(test), platform, group.mode));
  return programs;
}

CheckResult run_group(const LitmusGroup& group, Session& session) {
  if (group.mode != Mode::usual &&
      mode_of(session, kernel_name(group.tests.front()), 0) != group.mode) {
    return skipped({SkipKind::unsupported, std::string(mode_ignored)});
  }
  std::vector<LitmusCounts> counts;
  counts.reserve(group.tests.size());
  for (const LitmusTest& test : group.tests)
    counts.push_back(run_litmus_test(session, test, counts.size()));
  return judge_litmus_tests(group.tests, counts);
}

}  // namespace

void add_litmus_checks(Suite& suite) {
  for (LitmusGroup& described : litmus_groups()) {
    const auto group = std::make_shared<const LitmusGroup>(std::move(described));
    std::size_t forms = 0;
    for (const LitmusTest& test : group->tests) forms += test.forms.size() + 1;
    suite.add(
        group->name,
        {.covers = covers_of(*group),
         .rule = group->rule,
         .needs = needs_of(*group),
         .programs = [group](const Platform& platform) { return group_programs(*group, platform); },
         .procedure = [group](Session& session) { return run_group(*group, session); },
         .cost = 0.005 * static_cast<double>(forms),
         .exclusive_use = group->tests.front().placement.cpu ? ExclusiveUse::device_and_host
                                                             : ExclusiveUse::device,
         .min_cases =
             [group](const Platform& platform) { return min_instances(group->tests, platform); },
         .is_litmus = true,
         .reproduce =
             [group](const Example* example, const Platform& platform) {
               return reproduce(group->tests, group->mode, example, platform);
             }});
  }
}

}  // namespace hipconform::fence
