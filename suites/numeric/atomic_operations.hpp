#pragma once

#include <span>

#include "base/random.hpp"
#include "suites/numeric/value_type.hpp"

// What atomic functions do to a location, for a type of at most 64 bits.
namespace hipconform::numeric {

enum class AtomicOperation {
  add,
  subtract,
  exchange,
  compare_exchange,
  minimum,
  maximum,
  bit_and,
  bit_or,
  bit_xor,
  increment,
  decrement
};

struct AtomicUpdate {
  Bits old = 0;
  Bits operand = 0;
  Bits expected = 0;  // Of a compare-and-exchange.
};

// The value that is always right to store.
Bits updated(AtomicOperation operation, const ValueType& type, const AtomicUpdate& update);

// Whether `stored` is that value, or one that no document rules out: any NaN for a NaN, either
// operand where a NaN or two zeros are compared, and the result of comparing floats as numbers.
bool may_store(AtomicOperation operation, const ValueType& type, const AtomicUpdate& update,
               Bits stored);
// Whether it is a floating-point sum with subnormal operands or results taken as zero.
bool is_flushed_sum(AtomicOperation operation, const ValueType& type, const AtomicUpdate& update,
                    Bits stored);

// An operand with which a contended location keeps changing. Floating-point sums of a few hundred
// are exact, so a compiler may combine the additions of a wave.
Bits contended_operand(AtomicOperation operation, const ValueType& type, Random& random);

struct Transition {
  Bits before;
  Bits after;
};

// Whether the transitions can be put in an order that leads from `first` to `last`.
bool has_serial_order(Bits first, Bits last, std::span<const Transition> transitions);

}  // namespace hipconform::numeric
