// Which shapes run where, and with which fences.
#include "suites/fence/arenas.hpp"

#include <algorithm>
#include <memory>
#include <set>

#include "suites/check/suites.hpp"
#include "suites/fence/engine.hpp"

namespace hipconform {
namespace fence {
namespace {

using Names = std::vector<std::string>;
using Trials = std::vector<Trial>;

const Names two_thread_shapes{"MP", "MP+data", "SB", "LB", "S", "R", "2+2W"};
const Names fenced_shapes{"MP", "MP+data", "SB", "LB", "S", "R", "2+2W", "WRC", "ISA2", "IRIW"};
const Names barrier_shapes{"MP", "SB", "LB", "S", "R", "2+2W", "WRC", "ISA2", "IRIW"};
const Names coherence_shapes{"CoRR", "CoWR", "CoRW", "CoWW"};

struct Site {
  std::string name;
  Placement placement;
  Scope scope;  // The narrowest that holds all threads.
};

constexpr std::array<unsigned, most_threads> apart{0, 1, 2, 3};
const Site in_wave{"in one wave", {.one_wave = true}, Scope::wavefront};
const Site in_block{"in one block", {}, Scope::workgroup};
const Site in_shared{"in shared memory", {.shared_locations = 0b111}, Scope::workgroup};
const Site x_shared{"with x in shared memory", {.shared_locations = 0b001}, Scope::workgroup};
const Site y_shared{"with y in shared memory", {.shared_locations = 0b010}, Scope::workgroup};
const Site across_blocks{"across blocks", {.block = apart}, Scope::agent};

Site with_cpu_as(std::size_t role) {
  return {"with the CPU as thread " + std::to_string(role),
          {.block = apart, .cpu = static_cast<unsigned>(role)},
          Scope::system};
}

const char* const fence_basis = "C++, HSA, LLVM, PTX";
const Rule release_acquire{
    "If a load before an acquire fence reads a store after a release fence, and each scope holds "
    "both threads, all before the release happens before all after the acquire ([atomics.fences])",
    fence_basis};
const Rule total_order{
    "Sequentially consistent fences whose scopes hold each other's threads have one total order, "
    "which agrees with happens-before and with each location's coherence order ([atomics.order])",
    fence_basis};
const Rule both_orders{
    "Fences whose scopes hold each other's threads synchronise ([atomics.fences]) and, if "
    "sequentially consistent, have one total order ([atomics.order])",
    fence_basis};
const Rule transitive{
    "Happens-before is transitive across scopes: a release at agent scope publishes what its "
    "thread acquired at workgroup scope",
    "HSA, LLVM, PTX"};
const Rule barrier_rule{
    "What a block's threads do before __syncthreads happens before what they do after it", "HIP"};
const Rule coherence_rule{
    "The stores to one location have one order, which every thread's atomic accesses follow "
    "([intro.races])",
    fence_basis};

bool needs_seq_cst(const std::string& name) {
  return std::ranges::any_of(shape(name).back(), [](const Step& step) {
    return step.is_fence() && step.fence.order == Order::seq_cst;
  });
}

const Rule& rule_of(const std::string& name) {
  return needs_seq_cst(name) ? total_order : release_acquire;
}

// The shape with each fence of `scope` that is strong enough for it.
void add_forms(Trial& trial, const std::string& name, const Site& site, Scope scope) {
  const Threads weakest = with_fence_scope(at_scope(shape(name), site.scope), scope);
  trial.forms.push_back(weakest);
  if (!needs_seq_cst(name)) {
    trial.forms.push_back(with_fence(weakest, {Order::acq_rel, scope}));
    trial.forms.push_back(with_fence(weakest, {Order::seq_cst, scope}));
  }
  if (scope != Scope::wavefront) trial.forms.push_back(with_fence(weakest, threadfence(scope)));
}

Trial fenced(const std::string& name, const Site& site) {
  const Threads strong = at_scope(shape(name), site.scope);
  Trial trial{name + " " + site.name, site.placement, without_fences(strong)};
  // The CPU keeps its fence, or the twin would show the CPU's reordering and not the device's.
  if (const auto cpu = site.placement.cpu) trial.twin[*cpu] = strong[*cpu];
  add_forms(trial, name, site, site.scope);
  return trial;
}

Trial barriered(const std::string& name, const Site& site) {
  const Threads form = with_barriers(at_scope(shape(name), site.scope));
  return {name + " " + site.name, site.placement, without_fences(form), {form}};
}

Trial coherent(const std::string& name, const Site& site) {
  const Threads form = at_scope(shape(name), site.scope);
  return {name + " " + site.name, site.placement, with_steps_reversed(form), {form}};
}

Trials each(Trial (*make)(const std::string&, const Site&), const Names& names,
            const std::vector<Site>& sites) {
  Trials trials;
  for (const Site& site : sites) {
    for (const std::string& name : names) trials.push_back(make(name, site));
  }
  return trials;
}

Trials with_the_cpu(const std::string& name) {
  const bool symmetric = name == "SB" || name == "2+2W" || name == "IRIW";
  Trials trials{fenced(name, with_cpu_as(shape(name).size() - 1))};
  if (!symmetric) trials.push_back(fenced(name, with_cpu_as(0)));
  return trials;
}

Trials coherence_with_the_cpu() {
  Trials trials;
  for (const std::string& name : coherence_shapes) {
    // The device plays the thread whose order is in question.
    trials.push_back(coherent(name, with_cpu_as(shape(name).front().size() == 1 ? 0 : 1)));
  }
  return trials;
}

// The twin keeps its fences, at workgroup scope: it shows that too narrow a scope would be seen.
Trial narrowed() {
  Trial trial = fenced("MP+data", across_blocks);
  trial.twin = with_fence_scope(trial.forms.front(), Scope::workgroup);
  return trial;
}

// The twins lack only the link within the block.
Trials relays() {
  const Placement placement{.block = {0, 0, 1}};
  Trials trials;
  for (const std::string name : {"relay", "relay+barrier"}) {
    Threads form = shape(name);
    for (Thread& thread : form) {
      for (Step& step : thread) {
        if (step.atomic) step.atomic = step.location == 1 ? Scope::workgroup : Scope::agent;
      }
    }
    trials.push_back({name, placement, without_fences(form, Scope::workgroup), {form}});
  }
  std::vector<Threads>& forms = trials.front().forms;
  forms.push_back(with_fence(with_fence(forms.front(), threadfence(Scope::workgroup)),
                             threadfence(Scope::agent)));
  return trials;
}

std::optional<std::string> reason_to_skip(const Arena& arena, const Platform& platform) {
  if (arena.mode == Mode::other && !is_rdna(platform)) return "only RDNA has a CU mode";
  const Placement& placement = arena.trials.front().placement;
  if (placement.cpu && platform.emulated() && platform.settings.depth == Depth::quick) {
    return "a CPU thread would make an emulated run unrepeatable; --depth exhaustive includes it";
  }
  if (platform.vendor != Vendor::nvidia) return std::nullopt;
  if (std::stoi(platform.processor.substr(3)) < 70) return "PTX has a memory model from sm_70";
  if (placement.one_wave) return "PTX has no fence for one warp";
  return std::nullopt;
}

Check check_of(Arena described) {
  const auto arena = std::make_shared<const Arena>(std::move(described));
  std::set<std::string> covers;
  std::size_t forms = 0;
  for (const Trial& trial : arena->trials) {
    forms += trial.forms.size() + 1;
    for (const Threads& form : trial.forms) {
      for (std::string& name : fence_names(form)) covers.insert(std::move(name));
    }
  }
  return {
      .id = "fence/" + arena->name,
      .covers = {covers.begin(), covers.end()},
      .rule = arena->rule,
      .skip = [arena](const Platform& platform) { return reason_to_skip(*arena, platform); },
      .programs =
          [arena](const Platform& platform) {
            std::vector<Program> programs;
            programs.reserve(arena->trials.size());
            for (const Trial& trial : arena->trials) {
              programs.push_back(program_of(kernel_source(trial), platform, arena->mode));
            }
            return programs;
          },
      .procedure =
          [arena](Session& session) {
            std::vector<TrialCounts> counts;
            counts.reserve(arena->trials.size());
            for (const Trial& trial : arena->trials) {
              counts.push_back(run_trial(session, trial, counts.size()));
            }
            return judge_trials(arena->trials, counts);
          },
      .cost = 0.005 * static_cast<double>(forms),
      .skip_once_built = [arena](Session& session) -> std::optional<std::string> {
        if (arena->mode == Mode::usual ||
            mode_of(session, kernel_name(arena->trials.front()), 0) == arena->mode) {
          return std::nullopt;
        }
        return std::string(mode_ignored);
      },
  };
}

}  // namespace

std::vector<Arena> arenas() {
  std::vector<Arena> all;
  for (const std::string& name : fenced_shapes) {
    Trial device_wide = fenced(name, across_blocks);
    add_forms(device_wide, name, across_blocks, Scope::system);
    all.push_back({name + ".workgroup", rule_of(name), {fenced(name, in_block)}});
    all.push_back({name + ".agent", rule_of(name), {device_wide}});
    all.push_back({name + ".host", rule_of(name), with_the_cpu(name)});
  }
  const Names few{"MP", "MP+data", "SB"};
  const Names few_with_three_threads{"MP+data", "SB", "WRC", "ISA2"};
  all.insert(
      all.end(),
      {
          {"MP+data.narrowed", release_acquire, {narrowed()}},
          {"transitive", transitive, relays()},
          {"wavefront", both_orders, each(fenced, two_thread_shapes, {in_wave})},
          {"shared", both_orders, each(fenced, fenced_shapes, {in_shared})},
          {"shared_and_global", both_orders, each(fenced, few, {x_shared, y_shared})},
          {"__syncthreads", barrier_rule, each(barriered, barrier_shapes, {in_block, in_shared})},
          {"coherence.workgroup", coherence_rule,
           each(coherent, coherence_shapes, {in_block, in_shared})},
          {"coherence.agent", coherence_rule, each(coherent, coherence_shapes, {across_blocks})},
          {"coherence.host", coherence_rule, coherence_with_the_cpu()},
          {"cu_mode.workgroup", both_orders,
           each(fenced, few_with_three_threads, {in_block, x_shared}), Mode::other},
          {"cu_mode.agent", both_orders, each(fenced, few_with_three_threads, {across_blocks}),
           Mode::other},
          {"cu_mode.transitive", transitive, relays(), Mode::other},
          {"cu_mode.__syncthreads", barrier_rule, each(barriered, {"SB"}, {in_block, in_shared}),
           Mode::other},
      });
  return all;
}

}  // namespace fence

std::vector<Check> fence_checks() {
  std::vector<Check> checks = fence::inspection_checks();
  for (fence::Arena& arena : fence::arenas()) checks.push_back(fence::check_of(std::move(arena)));
  return checks;
}

}  // namespace hipconform
