#pragma once

// Turns a function of one vector's worth of operands into the handler of a step.

#include <type_traits>

#include "runner/emulator/machine/wave.hpp"
#include "runner/emulator/operations/simd.hpp"

namespace hipconform::emulator {
namespace {  // NOLINT(misc-anonymous-namespace-in-header): see simd.hpp.

struct Wide {
  U low;
  U high;
};

// A result, and the lanes whose bit is to be set in the step's outgoing mask.
template <class Value>
struct Flagged {
  Value value;
  I flag;
};

// One vector's worth of a step's operands.
struct In {
  const Wave& wave;
  const Step& step;
  unsigned lane;
  u32 mask;  // These lanes' bits of the incoming mask.

  U at(unsigned index) const { return *reinterpret_cast<const U*>(&wave.rows[index][lane]); }
  U a() const { return at(step.a); }
  U b() const { return at(step.b); }
  U c() const { return at(step.c); }
  U old() const { return at(step.d); }
  Wide wide(unsigned index) const { return {at(index), at(index + 1)}; }
  u32 k0() const { return static_cast<u32>(step.k0); }
  u32 k1() const { return static_cast<u32>(step.k1); }
};

// Where those lanes' results go. Each form of `put` returns the bits for the outgoing mask.
struct Out {
  U* place;
  u32 active;
  bool all_active;

  u32 put(U value, unsigned rows_on = 0) const {
    U& target = place[rows_on * max_lanes / width];
    target = all_active ? value : choose(active, value, target);
    return 0;
  }
  u32 put(Wide value) const { return put(value.low) | put(value.high, 1); }
  static u32 put(I flag) { return mask_of(flag); }
  template <class Value>
  u32 put(Flagged<Value> result) const {
    return put(result.value) | put(result.flag);
  }
};

template <class Result>
constexpr bool sets_mask = !std::is_same_v<Result, U> && !std::is_same_v<Result, Wide>;

template <auto Function>
[[gnu::flatten]] const Step* simd(Wave& wave, const Step* original) {
  const Step step = *original;  // A copy, which no store to a register can be thought to change.
  const auto half_wave = [&](unsigned half) {
    const u32 exec = wave.scalars[scalar::exec + half];
    const u32 mask = wave.scalars[step.mask_in + half];
    u32 flags = 0;
    const auto vector_at = [&](unsigned first, bool all_active) {
      const unsigned lane = half * 32 + first;
      const Out out{reinterpret_cast<U*>(&wave.rows[step.d][lane]), exec >> first, all_active};
      flags |= out.put(Function(In{wave, step, lane, mask >> first})) << first;
    };
    if (exec == ~0U) [[likely]] {
#pragma GCC unroll 4
      for (unsigned first = 0; first < 32; first += width) vector_at(first, true);
    } else {
#pragma GCC unroll 1
      for (unsigned first = 0; first < 32; first += width) vector_at(first, false);
    }
    if constexpr (sets_mask<std::invoke_result_t<decltype(Function), In>>) {
      wave.scalars[step.mask_out + half] = flags & exec;
    }
  };
  half_wave(0);
  if (wave.lanes == 64) half_wave(1);
  return wave.proceed(original);
}

}  // namespace
}  // namespace hipconform::emulator
