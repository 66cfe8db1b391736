// Which shapes run where, and with which fences.
#include "suites/fence/groups.hpp"

#include <algorithm>

namespace hipconform::fence {
namespace {

using namespace litmus;

using Names = std::vector<std::string>;
using Tests = std::vector<LitmusTest>;

const Names two_thread_shapes{"MP", "MP+data", "SB", "LB", "S", "R", "2+2W"};
const Names fenced_shapes{"MP", "MP+data", "SB", "LB", "S", "R", "2+2W", "WRC", "ISA2", "IRIW"};
const Names barrier_shapes{"MP", "SB", "LB", "S", "R", "2+2W", "WRC", "ISA2", "IRIW"};
const Names coherence_shapes{"CoRR", "CoWR", "CoRW", "CoWW"};

struct Site {
  std::string name;
  Placement placement;
  Scope scope;  // The narrowest that holds all threads.
};

constexpr std::array<unsigned, max_threads> apart{0, 1, 2, 3};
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
void add_forms(LitmusTest& test, const std::string& name, const Site& site, Scope scope) {
  const Threads weakest = with_fence_scope(at_scope(shape(name), site.scope), scope);
  test.forms.push_back(weakest);
  if (!needs_seq_cst(name)) {
    test.forms.push_back(with_fence(weakest, {Order::acq_rel, scope}));
    test.forms.push_back(with_fence(weakest, {Order::seq_cst, scope}));
  }
  if (scope != Scope::wavefront) test.forms.push_back(with_fence(weakest, threadfence(scope)));
}

LitmusTest fenced(const std::string& name, const Site& site) {
  const Threads strong = at_scope(shape(name), site.scope);
  LitmusTest test{name + " " + site.name, site.placement, without_fences(strong)};
  // The CPU keeps its fence, or the control would show the CPU's reordering and not the device's.
  if (const auto cpu = site.placement.cpu) test.control[*cpu] = strong[*cpu];
  add_forms(test, name, site, site.scope);
  return test;
}

LitmusTest barriered(const std::string& name, const Site& site) {
  const Threads form = with_barriers(at_scope(shape(name), site.scope));
  return {name + " " + site.name, site.placement, without_fences(form), {form}};
}

LitmusTest coherent(const std::string& name, const Site& site) {
  const Threads form = at_scope(shape(name), site.scope);
  return {name + " " + site.name, site.placement, with_steps_reversed(form), {form}};
}

Tests each(LitmusTest (*make)(const std::string&, const Site&), const Names& names,
           const std::vector<Site>& sites) {
  Tests tests;
  for (const Site& site : sites) {
    for (const std::string& name : names) tests.push_back(make(name, site));
  }
  return tests;
}

Tests with_the_cpu(const std::string& name) {
  const bool symmetric = name == "SB" || name == "2+2W" || name == "IRIW";
  Tests tests{fenced(name, with_cpu_as(shape(name).size() - 1))};
  if (!symmetric) tests.push_back(fenced(name, with_cpu_as(0)));
  return tests;
}

Tests coherence_with_the_cpu() {
  Tests tests;
  for (const std::string& name : coherence_shapes) {
    // The device plays the thread whose order is in question.
    tests.push_back(coherent(name, with_cpu_as(shape(name).front().size() == 1 ? 0 : 1)));
  }
  return tests;
}

// The control keeps its fences, at workgroup scope: it shows that too narrow a scope would be seen.
LitmusTest narrowed() {
  LitmusTest test = fenced("MP+data", across_blocks);
  test.control = with_fence_scope(test.forms.front(), Scope::workgroup);
  return test;
}

// The controls lack only the link within the block.
Tests relays() {
  const Placement placement{.block = {0, 0, 1}};
  Tests tests;
  for (const std::string name : {"relay", "relay+barrier"}) {
    Threads form = shape(name);
    for (Thread& thread : form) {
      for (Step& step : thread) {
        if (step.atomic) step.atomic = step.location == 1 ? Scope::workgroup : Scope::agent;
      }
    }
    tests.push_back({name, placement, without_fences(form, Scope::workgroup), {form}});
  }
  std::vector<Threads>& forms = tests.front().forms;
  forms.push_back(with_fence(with_fence(forms.front(), threadfence(Scope::workgroup)),
                             threadfence(Scope::agent)));
  return tests;
}

}  // namespace

std::vector<LitmusGroup> litmus_groups() {
  std::vector<LitmusGroup> all;
  for (const std::string& name : fenced_shapes) {
    LitmusTest device_wide = fenced(name, across_blocks);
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

}  // namespace hipconform::fence
