#include "runner/emulator/decode/vector_operands.hpp"

#include <algorithm>

namespace hipconform::emulator {
namespace {

using Kind = Operand::Kind;

// Inline constants are normal numbers in every format. Only 1 / 2 pi needs rounding, and is no tie.
u32 half_of_inline_constant(u64 single) {
  return bit_field(single, 31, 1) << 15 | (bit_field(single + 0x1000, 13, 18) - (112 << 10));
}

ScalarSource uniform_value(const Operand& operand, char type) {
  ScalarSource source = scalar_source(operand, words_in(type));
  if (operand.is(Kind::real) && is_one_of(type, "uin")) unsupported("operand", operand.text);
  if (operand.is(Kind::real) && is_one_of(type, "hsrp")) {
    source.constant = half_of_inline_constant(source.constant);
  }
  // A literal has 32 bits.
  if (operand.is_literal && source.constant >> 32 == 0) {
    if (type == 'F') source.constant <<= 32;
    if (type == 'I') source.constant = sign_extended(source.constant, 32);
  }
  return source;
}

u16 emit_bits(Emitter& out, Operand operand, char type) {
  operand.negated = operand.absolute = operand.sign_extended = false;
  const unsigned words = words_in(type);
  if (operand.is(Kind::vector)) return vector_register(operand, words);
  const ScalarSource source = uniform_value(operand, type);
  if (words == 1 && operand.is_constant()) {
    if (const auto found = out.constant_row(static_cast<u32>(source.constant))) return *found;
  }
  const u16 rows = out.temporary(words);
  for (unsigned word = 0; word < words; ++word) {
    out.emit("splat", {.d = static_cast<u16>(rows + word),
                       .a = static_cast<u16>(source.index + word),
                       .k0 = bit_field(source.constant, 32 * word, 32)});
  }
  return rows;
}

u16 emit_unary(Emitter& out, std::string_view operation, Step step) {
  step.d = step.a < row::temporaries ? step.a : out.temporary();
  out.emit(operation, step);
  return step.d;
}

u16 emit_extract(Emitter& out, u16 bits, Field field, bool is_signed) {
  if (field.width == 32) return bits;
  return emit_unary(out, is_signed ? "shift_up_down_signed" : "shift_up_down",
                    {.a = bits, .k0 = 32 - field.offset - field.width, .k1 = 32 - field.width});
}

u16 emit_conversion(Emitter& out, u16 bits, char type, unsigned offset) {
  switch (type) {
    case 'h': return emit_unary(out, "widen", {.a = bits, .k0 = offset});
    case 's': return emit_unary(out, "widen_signalling", {.a = bits, .k0 = offset});
    case 'r':
    case 'u':
    case 'i': return emit_extract(out, bits, {offset, 16}, type == 'i');
    case 'n': return emit_extract(out, bits, {offset, 4}, false);
    case 't':
    case 'T': return emit_extract(out, bits, {offset, 24}, type == 'T');
    default: return bits;
  }
}

u16 emit_sign_change(Emitter& out, u16 value, const Operand& operand, char type) {
  if (!operand.negated && !operand.absolute) return value;
  if (!is_one_of(type, "fFhsr")) unsupported("operand", operand.text);
  const u32 sign = type == 'r' ? 0x8000 : 0x80000000;
  Step step{.a = value, .k0 = operand.absolute ? ~sign : ~0U, .k1 = operand.negated ? sign : 0};
  if (type != 'F') return emit_unary(out, "mask_and_flip", step);
  const u16 rows = out.temporary(2);
  out.emit("move", {.d = rows, .a = value});
  step.d = static_cast<u16>(rows + 1);
  ++step.a;
  out.emit("mask_and_flip", step);
  return rows;
}

}  // namespace

u16 emit_source(Emitter& out, const VectorSource& source) {
  const auto& [operand, type, field] = source;
  if (operand.sign_extended && is_one_of(type, "FBIhsr")) unsupported("operand", operand.text);
  u16 value = emit_bits(out, operand, type);
  // A 16-bit type's conversion can select a half by itself.
  const bool selects_half = is_short(type) && field.width == 16;
  if (!selects_half) value = emit_extract(out, value, field, operand.sign_extended);
  value = emit_conversion(out, value, type, selects_half ? field.offset : 0);
  return emit_sign_change(out, value, operand, type);
}

void emit_result(Emitter& out, u16 value, char type, const VectorTarget& target, Obeys obeys) {
  const auto [offset, width] = target.field;
  const u32 kept = target.keeps_rest ? ~static_cast<u32>(low_bits(width) << offset) : 0;
  Step store{.d = target.row, .a = value, .obeys = obeys, .k0 = offset, .k1 = kept};
  if (type == 'h') {
    if (width < 16 || target.extends_sign) unsupported("destination of", "f16");
    out.emit("narrow", store);
    return;
  }
  store.a = emit_extract(out, value, {0, std::min(width, is_short(type) ? 16U : 32U)},
                         target.extends_sign);
  out.emit("deposit", store);
}

}  // namespace hipconform::emulator
