#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "runner/emulator/machine/types.hpp"

namespace hipconform::emulator {

// What a vector instruction computes. Its types are written "results:operands", a letter for each:
//
//   b  32 bits        B  64 bits          I  signed 64 bits
//   f  f32            F  f64              m  a lane mask
//   h  f16, which the operation sees as f32           s  the same, but a signalling NaN stays so
//   r  the bits of an f16                             p  the bits of two
//   u, i  unsigned and signed 16 bits, extended       n  a shift count of 4 bits
//   t, T  unsigned and signed 24 bits, extended
struct VectorForm {
  enum Trait : u32 {
    reversed = 1 << 0,      // The first two operands change places.
    accumulates = 1 << 1,   // The result's register is also the last operand.
    approximate = 1 << 2,   // It has slack, and ignores the rounding mode.
    keeps_high = 1 << 3,    // Even on a generation where most 16-bit results clear the high half.
    reads_vcc = 1 << 4,     // As its incoming mask, without naming it.
    saturates = 1 << 5,     // A 16-bit result, always.
    may_saturate = 1 << 6,  // A 16-bit result, with `clamp`.
    writes_exec = 1 << 7,
    converts_bytes = 1 << 8,  // To or from the processor's own formats of fp8.
  };

  std::string_view names;  // Space-separated, for all generations and without encoding suffixes.
  std::string_view types;
  std::string_view operations;  // With two, the second combines the first's result and operand 2.
  u32 traits = 0;
  std::string_view clamped_operation = {};  // For 32-bit integers with `clamp`.
  u32 constant = 0;                         // The operation's k0.

  bool has(Trait trait) const { return (traits & trait) != 0; }
  std::string_view results() const { return types.substr(0, types.find(':')); }
  std::string_view operands() const { return types.substr(types.find(':') + 1); }
};

// All but the comparisons, which `find_vector_form` makes from their names.
std::span<const VectorForm> vector_forms();

std::optional<VectorForm> find_vector_form(std::string_view name);

}  // namespace hipconform::emulator
