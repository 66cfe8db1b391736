#pragma once

#include <bit>
#include <type_traits>
#include <utility>

#include "runner/emulator/operations/operations.hpp"

namespace hipconform::emulator {

// A lane function that needs more than its operands takes this first.
struct Lane {
  const Wave& wave;
  const Step& step;
  unsigned number;
  bool flag;  // The lane's bit of the incoming mask, and then of the outgoing one.
};

namespace lane_detail {

template <class T>
T read(const Wave& wave, unsigned index, unsigned lane) {
  const u32 low = wave.rows[index][lane];
  if constexpr (sizeof(T) == 4) {
    return std::bit_cast<T>(low);
  } else {
    return std::bit_cast<T>(u64{wave.rows[index + 1][lane]} << 32 | low);
  }
}

template <class T>
void write(Wave& wave, Lane& lane, T value) {
  Row* result = &wave.rows[lane.step.d];
  if constexpr (std::is_same_v<T, bool>) {
    lane.flag = value;
  } else if constexpr (sizeof(T) == 4) {
    result[0][lane.number] = std::bit_cast<u32>(value);
  } else {
    result[0][lane.number] = static_cast<u32>(std::bit_cast<u64>(value));
    result[1][lane.number] = static_cast<u32>(std::bit_cast<u64>(value) >> 32);
  }
}

template <class... Operands, class Function, std::size_t... Position>
auto with_operands(const Lane& lane, Function function, std::index_sequence<Position...>) {
  const std::array<u16, 3> rows = {lane.step.a, lane.step.b, lane.step.c};
  return function(read<Operands>(lane.wave, rows[Position], lane.number)...);
}

template <class Result, class... Operands>
Result call(Result (*function)(Operands...), Lane& lane) {
  return with_operands<Operands...>(lane, function, std::index_sequence_for<Operands...>{});
}

template <class Result, class... Operands>
Result call(Result (*function)(Lane&, Operands...), Lane& lane) {
  const auto bound = [&](Operands... operands) { return function(lane, operands...); };
  return with_operands<Operands...>(lane, bound, std::index_sequence_for<Operands...>{});
}

}  // namespace lane_detail

// The handler that applies a plain function in each active lane. Its types give the operands'
// sizes.
template <auto Function>
const Step* per_lane(Wave& wave, const Step* step) {
  const u64 incoming = wave.mask(step->mask_in);
  u64 outgoing = 0;
  for (const unsigned number : LanesOf(wave.exec())) {
    Lane lane{wave, *step, number, (incoming >> number & 1) != 0};
    lane_detail::write(wave, lane, lane_detail::call(Function, lane));
    outgoing |= u64{lane.flag} << number;
  }
  wave.set_mask(step->mask_out, outgoing);
  return step + 1;
}

}  // namespace hipconform::emulator
