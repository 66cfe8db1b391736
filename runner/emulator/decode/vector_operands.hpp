#pragma once

// The steps before and after a vector operation, which give it plain rows to read and write.
// The type letters are those of VectorForm.

#include "runner/emulator/decode/emitter.hpp"

namespace hipconform::emulator {

// Part of a register.
struct Field {
  unsigned offset = 0;
  unsigned width = 32;
};

constexpr Field half_field(bool high) { return {high ? 16U : 0U, 16}; }

struct VectorSource {
  Operand operand;
  char type = 'b';
  Field field = {};  // What SDWA or op_sel selects.
};

struct VectorTarget {
  u16 row = 0;
  Field field = {};
  bool keeps_rest = false;    // Otherwise the other bits are cleared,
  bool extends_sign = false;  // or those above the field copy its sign.
};

constexpr bool is_one_of(char type, std::string_view types) {
  return types.find(type) != std::string_view::npos;
}
constexpr unsigned words_in(char type) { return is_one_of(type, "BIF") ? 2 : 1; }
constexpr bool is_short(char type) { return is_one_of(type, "hsruin"); }

// The rows that hold a source's value, selected, converted and with its sign modified.
u16 emit_source(Emitter& out, const VectorSource& source);

// Stores a result of at most 32 bits.
void emit_result(Emitter& out, u16 value, char type, const VectorTarget& target, Obeys obeys);

}  // namespace hipconform::emulator
