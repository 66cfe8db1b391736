#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "suites/harness/device/shared_types.hpp"

// After the types that it uses.
#include "suites/harness/litmus/litmus_layout.h"

namespace hipconform::litmus {

using hc::max_locations;
using hc::max_observations;
using hc::max_threads;
using hc::Scope;

enum class Order { acquire, release, acq_rel, seq_cst };

struct Fence {
  enum class Family { llvm_fence, threadfence, syncthreads };

  Order order = Order::seq_cst;
  Scope scope = Scope::system;
  Family family = Family::llvm_fence;

  bool acquires() const { return order != Order::release; }
  bool releases() const { return order != Order::acquire; }
  bool is_barrier() const { return family == Family::syncthreads; }
  // "__llvm_fence_acq_dev", "__threadfence_block"
  std::string name() const;
};

inline constexpr Fence syncthreads{Order::acq_rel, Scope::workgroup, Fence::Family::syncthreads};
constexpr Fence threadfence(Scope scope) {
  return {Order::seq_cst, scope, Fence::Family::threadfence};
}

struct Step {
  // `await` loads until it sees a value other than 0, for a bounded time. If it sees none, its
  // thread ends there.
  enum class Kind { store, load, await, fence };

  Kind kind = Kind::fence;
  unsigned location = 0;
  unsigned operand = 0;  // The value that a store writes, or the register that a load fills.
  // The scope of a relaxed atomic access. An ordinary access has none.
  std::optional<Scope> atomic;
  Fence fence;

  bool reads() const { return kind == Kind::load || kind == Kind::await; }
  bool writes() const { return kind == Kind::store; }
  bool is_fence() const { return kind == Kind::fence; }
  bool is_barrier() const { return is_fence() && fence.is_barrier(); }
};

using Thread = std::vector<Step>;
// Every location starts as 0, and stores write 1 or 2.
using Threads = std::vector<Thread>;

// Where the threads of one instance run, and where its locations are.
struct Placement {
  std::array<unsigned, max_threads> block{};  // Threads with the same number share a block.
  bool one_wave = false;                      // Two threads, as lanes of one wave.
  std::optional<unsigned> cpu;                // This thread is the CPU's, and memory the host's.
  unsigned shared_locations = 0;              // Bit k: location k is __shared__.

  // The narrowest scope that holds both threads.
  Scope distance(unsigned a, unsigned b) const;
};

// A litmus test in which each fence has the weakest order that rules out the weak outcome. Its
// scopes are for at_scope() to fill in.
const Threads& shape(std::string_view name);

// Every fence and every atomic access at this scope.
Threads at_scope(Threads threads, Scope scope);
// Every fence at this scope; accesses keep theirs.
Threads with_fence_scope(Threads threads, Scope scope);
// Every fence of `fence`'s scope replaced by it.
Threads with_fence(Threads threads, const Fence& fence);
// __syncthreads for each fence, and ordinary accesses if that leaves no race.
Threads with_barriers(Threads threads);
// Without the fences of this scope and narrower ones.
Threads without_fences(Threads threads, Scope widest = Scope::system);
// The control of a test that has no fence: the first thread with two steps takes them in reverse.
Threads with_steps_reversed(Threads threads);

// The names of the fences, each once, in the order that they appear.
std::vector<std::string> fence_names(const Threads& threads);

// What is observed of an instance: each register, then the final value of each location that is
// written twice. An outcome has one digit for each, the first observation in the lowest.
struct Observations {
  explicit Observations(const Threads& threads);

  // "r0=1 r1=0", "r0=1 x=2"
  std::string text(unsigned outcome) const;
  // Whether every thread ran to its end.
  bool complete(unsigned outcome) const;

  std::vector<unsigned> register_owners;
  std::vector<unsigned> final_locations;
};

}  // namespace hipconform::litmus
