#include "suites/numeric/atomic_operations.hpp"

#include <algorithm>
#include <set>

#include "suites/numeric/operations.hpp"

namespace hipconform::numeric {
namespace {

using enum AtomicOperation;

bool is_sum(AtomicOperation operation) {
  return operation == AtomicOperation::add || operation == AtomicOperation::subtract;
}

Bits updated_bits(AtomicOperation operation, IntegerFormat format, const AtomicUpdate& update) {
  const auto [old, operand, expected] = update;
  const bool operand_is_lower = (operand ^ format.lowest()) < (old ^ format.lowest());
  switch (operation) {
    case AtomicOperation::add: return old + operand;
    case AtomicOperation::subtract: return old - operand;
    case exchange: return operand;
    case compare_exchange: return old == expected ? operand : old;
    case minimum: return operand_is_lower ? operand : old;
    case maximum: return operand_is_lower ? old : operand;
    case bit_and: return old & operand;
    case bit_or: return old | operand;
    case bit_xor: return old ^ operand;
    case increment: return old >= operand ? 0 : old + 1;
    case decrement: break;
  }
  return old == 0 || old > operand ? operand : old - 1;
}

Bits updated_real(AtomicOperation operation, FloatFormat format, const AtomicUpdate& update) {
  switch (operation) {
    case AtomicOperation::add: return numeric::add(format, update.old, update.operand).bits;
    case AtomicOperation::subtract:
      return numeric::subtract(format, update.old, update.operand).bits;
    case minimum:
    case maximum:
      return extreme(format, operation == minimum ? Extreme::minimum : Extreme::maximum,
                     NanOperand::loses, update.old, update.operand);
    default: return updated_bits(operation, {format.width(), false}, update);
  }
}

AtomicUpdate in_lane(const ValueType& type, const AtomicUpdate& update, unsigned lane) {
  return {type.lane(update.old, lane), type.lane(update.operand, lane),
          type.lane(update.expected, lane)};
}

bool may_store_real(AtomicOperation operation, FloatFormat format, const AtomicUpdate& update,
                    Bits stored) {
  const auto [old, operand, expected] = update;
  const Bits usual = updated_real(operation, format, update);
  if (stored == usual) return true;
  if (is_sum(operation)) return format.is_nan(usual) && format.is_nan(stored);
  if (operation == compare_exchange)
    return stored == (holds({.equal = true}, format, old, expected) ? operand : old);
  if (operation == exchange) return false;
  const bool has_nan = format.is_nan(old) || format.is_nan(operand);
  return ((has_nan || format.is_zero(old | operand)) && (stored == old || stored == operand)) ||
         (has_nan && format.is_nan(stored));
}

// Hardware differs in the sign that it gives a flushed value, so any zero will do for another.
bool is_flushed_real(AtomicOperation operation, FloatFormat format, const AtomicUpdate& update,
                     Bits stored) {
  const auto flushed = [format](Bits x) { return format.is_subnormal(x) ? x & format.sign() : x; };
  const Bits whole = updated_real(operation, format, update);
  const Bits of_flushed =
      updated_real(operation, format, {flushed(update.old), flushed(update.operand)});
  if (!format.is_subnormal(update.old) && !format.is_subnormal(update.operand) &&
      !format.is_subnormal(whole)) {
    return false;
  }
  return std::ranges::any_of(std::array{flushed(whole), of_flushed, flushed(of_flushed)},
                             [&](Bits x) { return x == stored || format.is_zero(x | stored); });
}

template <class Test>
bool in_every_lane(const ValueType& type, const AtomicUpdate& update, Bits stored, Test test) {
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    if (!test(in_lane(type, update, lane), type.lane(stored, lane))) return false;
  }
  return true;
}

}  // namespace

Bits updated(AtomicOperation operation, const ValueType& type, const AtomicUpdate& update) {
  if (!type.is_floating())
    return updated_bits(operation, type.integer_format(), update) & low_bits(type.bits());
  Bits bits = 0;
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    bits |= updated_real(operation, type.float_format(), in_lane(type, update, lane))
            << lane * type.lane_bits;
  }
  return bits;
}

bool may_store(AtomicOperation operation, const ValueType& type, const AtomicUpdate& update,
               Bits stored) {
  if (!type.is_floating()) return stored == updated(operation, type, update);
  return in_every_lane(type, update, stored, [&](const AtomicUpdate& own, Bits bits) {
    return may_store_real(operation, type.float_format(), own, bits);
  });
}

bool is_flushed_sum(AtomicOperation operation, const ValueType& type, const AtomicUpdate& update,
                    Bits stored) {
  return type.is_floating() && is_sum(operation) &&
         in_every_lane(type, update, stored, [&](const AtomicUpdate& own, Bits bits) {
           return may_store_real(operation, type.float_format(), own, bits) ||
                  is_flushed_real(operation, type.float_format(), own, bits);
         });
}

Bits contended_operand(AtomicOperation operation, const ValueType& type, Random& random) {
  if (type.is_floating()) {
    Bits bits = 0;
    for (unsigned lane = 0; lane < type.lanes; ++lane) {
      const Bits magnitude = 1 + random() % (type.lane_bits == 16 ? 2 : 1000);
      const Exact value{.negative = random() % 2 == 0, .significand = magnitude};
      bits |= encode(type.float_format(), value, Rounding::nearest_even).bits
              << lane * type.lane_bits;
    }
    return bits;
  }
  const Bits ones = low_bits(type.bits());
  if (operation == increment || operation == decrement) return 40 + random() % 8;
  if (operation != bit_and && operation != bit_or) return random() & ones;
  return Bits{1} << random() % type.bits() ^ (operation == bit_and ? ones : 0);
}

// An order is a trail through every edge of a graph of values. One exists if and only if each value
// is entered as often as it is left, and every edge can be reached from the start.
bool has_serial_order(Bits first, Bits last, std::span<const Transition> transitions) {
  std::vector<Bits> left{last};
  std::vector<Bits> entered{first};
  for (const auto [before, after] : transitions) {
    left.push_back(before);
    entered.push_back(after);
  }
  std::ranges::sort(left);
  std::ranges::sort(entered);
  if (left != entered) return false;

  std::vector<Transition> edges(transitions.begin(), transitions.end());
  std::ranges::sort(edges, {}, &Transition::before);
  std::set<Bits> reached{first};
  std::size_t edges_reached = 0;
  for (std::vector<Bits> waiting{first}; !waiting.empty();) {
    const auto onward = std::ranges::equal_range(edges, waiting.back(), {}, &Transition::before);
    waiting.pop_back();
    edges_reached += onward.size();
    for (const Transition& edge : onward) {
      if (reached.insert(edge.after).second) waiting.push_back(edge.after);
    }
  }
  return edges_reached == edges.size();
}

}  // namespace hipconform::numeric
