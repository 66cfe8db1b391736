#include "suites/harness/litmus/litmus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace hipconform::litmus {
namespace {

constexpr unsigned x = 0;
constexpr unsigned y = 1;
constexpr unsigned z = 2;
constexpr unsigned r0 = 0;
constexpr unsigned r1 = 1;
constexpr unsigned r2 = 2;
constexpr unsigned r3 = 3;

constexpr Step store(unsigned location, unsigned value) {
  return {Step::Kind::store, location, value, Scope::system};
}
constexpr Step load(unsigned into, unsigned location) {
  return {Step::Kind::load, location, into, Scope::system};
}
constexpr Step await(unsigned into, unsigned location) {
  return {Step::Kind::await, location, into, Scope::system};
}
constexpr Step plain(Step access) {
  access.atomic = std::optional<Scope>();
  return access;
}
constexpr Step fenced_by(Fence fence) { return {.fence = fence}; }

constexpr Step acquire = fenced_by({Order::acquire});
constexpr Step release = fenced_by({Order::release});
constexpr Step acq_rel = fenced_by({Order::acq_rel});
constexpr Step seq_cst = fenced_by({Order::seq_cst});

template <class Change>
Threads changed(Threads threads, Change change) {
  for (Thread& thread : threads) std::ranges::for_each(thread, change);
  return threads;
}

}  // namespace

const Threads& shape(std::string_view name) {
  // An atomic access goes round the caches that its scope does not trust, so only the shapes with
  // ordinary data can show a missing invalidation or write-back. Their awaits keep them race-free.
  static const std::map<std::string_view, Threads> shapes{
      {"MP", {{store(x, 1), release, store(y, 1)}, {load(r0, y), acquire, load(r1, x)}}},
      {"MP+data",
       {{plain(store(x, 1)), release, store(y, 1)}, {await(r0, y), acquire, plain(load(r1, x))}}},
      {"SB", {{store(x, 1), seq_cst, load(r0, y)}, {store(y, 1), seq_cst, load(r1, x)}}},
      {"LB", {{load(r0, x), release, store(y, 1)}, {load(r1, y), acquire, store(x, 1)}}},
      {"S", {{store(x, 2), release, store(y, 1)}, {load(r0, y), acquire, store(x, 1)}}},
      {"R", {{store(x, 1), seq_cst, store(y, 1)}, {store(y, 2), seq_cst, load(r0, x)}}},
      {"2+2W", {{store(x, 2), seq_cst, store(y, 1)}, {store(y, 2), seq_cst, store(x, 1)}}},
      {"WRC",
       {{store(x, 1)}, {await(r0, x), release, store(y, 1)}, {load(r1, y), acquire, load(r2, x)}}},
      {"ISA2",
       {{plain(store(x, 1)), release, store(y, 1)},
        {await(r0, y), acq_rel, store(z, 1)},
        {await(r1, z), acquire, plain(load(r2, x))}}},
      {"IRIW",
       {{store(x, 1)},
        {store(y, 1)},
        {load(r0, x), seq_cst, load(r1, y)},
        {load(r2, y), seq_cst, load(r3, x)}}},
      {"CoRR", {{store(x, 1)}, {load(r0, x), load(r1, x)}}},
      {"CoWR", {{store(x, 1), load(r0, x)}, {store(x, 2)}}},
      {"CoRW", {{load(r0, x), store(x, 1)}, {store(x, 2)}}},
      {"CoWW", {{store(x, 1), store(x, 2)}, {load(r0, x)}}},
      // In these two, the first two threads share a block, and the third is in another.
      {"relay",
       {{plain(store(x, 1)), fenced_by({Order::release, Scope::workgroup}), store(y, 1)},
        {await(r0, y), fenced_by({Order::acquire, Scope::workgroup}),
         fenced_by({Order::release, Scope::agent}), store(z, 1)},
        {await(r1, z), fenced_by({Order::acquire, Scope::agent}), plain(load(r2, x))}}},
      {"relay+barrier",
       {{plain(store(x, 1)), fenced_by(syncthreads)},
        {fenced_by(syncthreads), fenced_by({Order::release, Scope::agent}), store(z, 1)},
        {await(r0, z), fenced_by({Order::acquire, Scope::agent}), plain(load(r1, x))}}},
  };
  return shapes.at(name);
}

std::string Fence::name() const {
  if (family == Family::syncthreads) return "__syncthreads";
  if (family == Family::threadfence) {
    if (scope == Scope::workgroup) return "__threadfence_block";
    return scope == Scope::system ? "__threadfence_system" : "__threadfence";
  }
  static const std::map<Order, std::string_view> orders{{Order::acquire, "acq"},
                                                        {Order::release, "rel"},
                                                        {Order::acq_rel, "ar"},
                                                        {Order::seq_cst, "sc"}};
  static const std::map<Scope, std::string_view> scopes{{Scope::wavefront, "sg"},
                                                        {Scope::workgroup, "wg"},
                                                        {Scope::agent, "dev"},
                                                        {Scope::system, "sys"}};
  return fmt::format("__llvm_fence_{}_{}", orders.at(order), scopes.at(scope));
}

Scope Placement::distance(unsigned a, unsigned b) const {
  if (a == b || one_wave) return Scope::wavefront;
  if (cpu == a || cpu == b) return Scope::system;
  return block[a] == block[b] ? Scope::workgroup : Scope::agent;
}

Threads at_scope(Threads threads, Scope scope) {
  return changed(with_fence_scope(std::move(threads), scope), [scope](Step& step) {
    if (step.atomic) step.atomic = scope;
  });
}

Threads with_fence_scope(Threads threads, Scope scope) {
  return changed(std::move(threads), [scope](Step& step) { step.fence.scope = scope; });
}

Threads with_fence(Threads threads, const Fence& fence) {
  return changed(std::move(threads), [&fence](Step& step) {
    if (step.is_fence() && step.fence.scope == fence.scope) step.fence = fence;
  });
}

Threads with_barriers(Threads threads) {
  const bool all_meet = std::ranges::all_of(
      threads, [](const Thread& thread) { return std::ranges::any_of(thread, &Step::is_fence); });
  return changed(std::move(threads), [all_meet](Step& step) {
    step.fence = syncthreads;
    if (step.kind == Step::Kind::await) step.kind = Step::Kind::load;
    if (all_meet) step.atomic.reset();
  });
}

Threads without_fences(Threads threads, Scope widest) {
  for (Thread& thread : threads) {
    std::erase_if(thread, [widest](const Step& step) {
      return step.is_fence() && step.fence.scope <= widest;
    });
  }
  return threads;
}

Threads with_steps_reversed(Threads threads) {
  std::ranges::reverse(*std::ranges::find(threads, std::size_t{2}, &Thread::size));
  return threads;
}

std::vector<std::string> fence_names(const Threads& threads) {
  std::vector<std::string> names;
  for (const Thread& thread : threads) {
    for (const Step& step : thread) {
      if (step.is_fence() && std::ranges::find(names, step.fence.name()) == names.end()) {
        names.push_back(step.fence.name());
      }
    }
  }
  return names;
}

Observations::Observations(const Threads& threads) {
  std::array<unsigned, max_locations> stores{};
  for (unsigned owner = 0; owner < threads.size(); ++owner) {
    for (const Step& step : threads[owner]) {
      if (step.reads()) register_owners.push_back(owner);
      if (step.writes() && ++stores[step.location] == 2) final_locations.push_back(step.location);
    }
  }
  std::ranges::sort(final_locations);
}

std::string Observations::text(unsigned outcome) const {
  std::string text;
  const auto add = [&](const std::string& name) {
    text +=
        fmt::format("{}{}={}", text.empty() ? "" : " ", name, "012-?"[outcome % hc::outcome_base]);
    outcome /= hc::outcome_base;
  };
  for (std::size_t k = 0; k < register_owners.size(); ++k) add(fmt::format("r{}", k));
  for (const unsigned location : final_locations) add({"xyz"[location]});
  return text;
}

bool Observations::complete(unsigned outcome) const {
  for (std::size_t k = 0; k < register_owners.size(); ++k, outcome /= hc::outcome_base) {
    if (outcome % hc::outcome_base == hc::digit_not_reached) return false;
  }
  return true;
}

}  // namespace hipconform::litmus
