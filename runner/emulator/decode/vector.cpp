// Translates the vector ALU's instructions, in every encoding.

#include <algorithm>
#include <string>
#include <utility>

#include "runner/emulator/decode/vector_forms.hpp"
#include "runner/emulator/decode/vector_operands.hpp"

namespace hipconform::emulator {
namespace {

using Kind = Operand::Kind;

const Step* note_approximate(Wave& wave, const Step* step) {
  wave.ran_approximate = true;
  return step + 1;
}

const Step* skip_unless_other_reading(Wave& wave, const Step* step) {
  return step + (wave.other_reading ? 1 : 2);
}

struct NamedField {
  std::string_view names;
  Field field;
};

constexpr auto sdwa_fields = std::to_array<NamedField>({
    {"BYTE_0", {0, 8}},
    {"BYTE_1", {8, 8}},
    {"BYTE_2", {16, 8}},
    {"BYTE_3", {24, 8}},
    {"WORD_0", {0, 16}},
    {"WORD_1", {16, 16}},
    {"DWORD", {0, 32}},
});

Obeys mode_fields_of(const VectorForm& form) {
  const auto mentions = [](std::string_view text, std::string_view types) {
    return text.find_first_of(types) != std::string_view::npos;
  };
  if (form.has(VectorForm::approximate)) return Obeys::nothing;
  if (!mentions(form.types, "f")) return mentions(form.types, "hF") ? Obeys::wide : Obeys::nothing;
  if (form.types == "f:F" || form.types == "h:fff") return Obeys::both;
  return form.types == "h:f" ? Obeys::narrowing : Obeys::single;
}

class VectorTranslation {
 public:
  VectorTranslation(Emitter& out, Instruction& instruction, std::string_view name,
                    const VectorForm& form)
      : out_(out),
        instruction_(instruction),
        name_(name),
        form_(form),
        type_(form.results().front()),
        step_{.obeys = mode_fields_of(form), .k0 = form.constant},
        clamps_(instruction.take_flag("clamp")) {
    if (form.operations == "truth_table") step_.k0 = instruction.take_number("bitop3").value_or(0);
    if (form.has(VectorForm::converts_bytes)) step_.k0 = out.generation().has_fnuz_formats;
    take_results();
    take_sources();
  }

  u16 target_row() const { return target_.row; }
  void redirect(u16 row) { target_.row = row; }

  void emit() {
    if (form_.has(VectorForm::approximate) || is_narrowing_mix()) out_.emit(note_approximate);
    if (name_.starts_with("v_pk_")) {
      emit_packed();
    } else if (is_scalar()) {
      emit_on_scalars();
    } else {
      select_fields();
      emit_plain();
    }
  }

 private:
  bool is_scalar() const { return name_.starts_with("s_") || name_.starts_with("v_s_"); }
  bool is_mix() const { return name_.starts_with("v_fma_mix"); }
  bool is_narrowing_mix() const { return is_mix() && type_ == 'h'; }
  bool is_float_dot() const { return form_.operations == "dot2_f32_f16"; }

  void take_results() {
    if (type_ != 'm') {
      result_ = instruction_.take_operand();
      target_.row = is_scalar() ? out_.temporary() : result_.index;
    }
    if (!form_.results().ends_with('m')) return;
    if (is_scalar()) {
      step_.mask_out = scalar::spare;
    } else if (form_.has(VectorForm::writes_exec) && out_.generation().is_rdna) {
      step_.mask_out = scalar::exec;
    } else {
      step_.mask_out = mask_result(instruction_.take_operand());
    }
  }

  void take_sources() {
    for (const char type : form_.operands()) {
      if (type == 'm') {
        const bool is_implied = instruction_.mnemonic().starts_with("v_dual_");
        step_.mask_in = is_implied ? scalar::vcc : mask_source(instruction_.take_operand());
        continue;
      }
      const bool is_result = sources_.size() == 2 && form_.has(VectorForm::accumulates);
      VectorSource source{is_result ? result_ : instruction_.take_operand(), type};
      if (is_short(type) && std::exchange(source.operand.high_half, false)) {
        source.field = half_field(true);
      }
      sources_.push_back(source);
    }
    if (form_.has(VectorForm::reads_vcc)) step_.mask_in = scalar::vcc;
  }

  void select_fields() {
    if (is_short(type_)) {
      target_.field = half_field(std::exchange(result_.high_half, false));
      target_.keeps_rest = out_.generation().keeps_high_half || form_.has(VectorForm::keeps_high);
    }
    if (type_ != 'm') vector_register(result_, words_in(type_));
    if (instruction_.mnemonic().ends_with("_sdwa")) {
      select_sdwa_fields();
    } else if (is_mix()) {
      select_mixed_fields();
    } else if (name_.starts_with("v_dot")) {
      select_dot_signs();
    } else if (form_.has(VectorForm::converts_bytes) && type_ == 'f') {
      const auto byte = static_cast<unsigned>(instruction_.take_number("byte_sel").value_or(0));
      sources_[0].field = {8 * byte, 8};
    } else {
      select_halves();
    }
  }

  Field take_sdwa_field(std::string_view modifier) {
    const std::string_view name = instruction_.take_text(modifier).value_or("DWORD");
    const NamedField* found = find_named(sdwa_fields, name);
    if (found == nullptr) unsupported("modifier", name);
    return found->field;
  }

  void select_sdwa_fields() {
    sources_[0].field = take_sdwa_field("src0_sel");
    if (sources_.size() > 1) sources_[1].field = take_sdwa_field("src1_sel");
    if (type_ == 'm') return;
    target_.field = take_sdwa_field("dst_sel");
    target_.keeps_rest = instruction_.take_flag("dst_unused:UNUSED_PRESERVE");
    target_.extends_sign = instruction_.take_flag("dst_unused:UNUSED_SEXT");
    instruction_.take_flag("dst_unused:UNUSED_PAD");
  }

  // The last entry of op_sel is the destination's.
  void select_halves() {
    const u32 selection = instruction_.take_bits("op_sel").value_or(0);
    for (unsigned index = 0; index <= sources_.size(); ++index) {
      if (bit_field(selection, index, 1) == 0) continue;
      const bool is_target = index == sources_.size();
      if (!is_short(is_target ? type_ : sources_[index].type)) unsupported("modifier", "op_sel");
      (is_target ? target_.field : sources_[index].field) = half_field(true);
    }
    if (target_.field.offset != 0) target_.keeps_rest = true;
    if (form_.has(VectorForm::accumulates) && is_short(type_)) sources_[2].field = target_.field;
  }

  void select_mixed_fields() {
    const u32 is_high = instruction_.take_bits("op_sel").value_or(0);
    const u32 is_half = instruction_.take_bits("op_sel_hi").value_or(0);
    for (unsigned index = 0; index < sources_.size(); ++index) {
      if (bit_field(is_half, index, 1) == 0) continue;
      sources_[index].type = 'h';
      sources_[index].field = half_field(bit_field(is_high, index, 1));
    }
    if (name_ == "v_fma_mixhi_f16") target_.field = half_field(true);
  }

  void select_dot_signs() {
    if (name_.find("_iu") != std::string_view::npos) {
      step_.k0 = instruction_.take_bits("neg_lo").value_or(0);
    }
    if (!name_.starts_with("v_dot2")) return;
    if (is_float_dot()) step_.k0 = out_.generation().dot_flushes_halves;
    const PackedModifiers modifiers = take_packed_modifiers();
    if (bit_field(modifiers.negated[0], 2, 1)) sources_[2].operand.negated = true;
    for (unsigned index = 0; index < 2; ++index) {
      if (modifiers.is_plain(index)) continue;
      const char whole = std::exchange(sources_[index].type, is_float_dot() ? 'r' : 'u');
      const u16 low = emit_source(out_, packed_source(modifiers, index, 0));
      const u16 high = emit_source(out_, packed_source(modifiers, index, 1));
      const u16 both = out_.temporary();
      out_.emit("pack", {.d = both, .a = low, .b = high});
      sources_[index] = {{.kind = Kind::vector, .index = both}, whole};
    }
  }

  // Entry 0 is for the low result and entry 1 for the high; each has a bit for every source.
  struct PackedModifiers {
    std::array<u32, 2> takes_high;
    std::array<u32, 2> negated;

    bool is_plain(unsigned index) const {
      return bit_field(takes_high[0] | ~takes_high[1] | negated[0] | negated[1], index, 1) == 0;
    }
  };

  PackedModifiers take_packed_modifiers() {
    const auto take = [&](std::string_view name, u32 otherwise) {
      return instruction_.take_bits(name).value_or(otherwise);
    };
    return {{take("op_sel", 0), take("op_sel_hi", 7)}, {take("neg_lo", 0), take("neg_hi", 0)}};
  }

  VectorSource packed_source(const PackedModifiers& modifiers, unsigned index,
                             unsigned part) const {
    VectorSource source = sources_[index];
    Operand& operand = source.operand;
    const bool high = bit_field(modifiers.takes_high[part], index, 1);
    operand.negated = bit_field(modifiers.negated[part], index, 1);
    if (is_short(source.type)) {
      source.field = half_field(high);
      // A packed integer operation takes a float constant's f32 pattern.
      if (operand.is(Kind::real) && is_one_of(source.type, "uin")) {
        operand = {.kind = Kind::integer, .integer = scalar_source(operand).constant};
      }
    } else if (operand.count == 2) {
      operand.count = 1;
      if (high) ++operand.index;
    } else if (high && (!operand.is(Kind::integer) || operand.integer != 0)) {
      unsupported("high word of", operand.text);
    }
    return source;
  }

  void emit_packed() {
    vector_register(result_, is_short(type_) ? 1 : 2);
    const PackedModifiers modifiers = take_packed_modifiers();
    const u16 parts = out_.temporary(2);
    for (unsigned part = 0; part < 2; ++part) {
      std::array<u16, 3> rows{};
      for (unsigned index = 0; index < sources_.size(); ++index) {
        rows[index] = emit_source(out_, packed_source(modifiers, index, part));
      }
      emit_operation(static_cast<u16>(parts + part), rows);
    }
    if (!is_short(type_)) {
      out_.emit("move_b64", {.d = target_.row, .a = parts});
      return;
    }
    for (const bool high : {false, true}) {
      emit_result(out_, static_cast<u16>(parts + high), type_,
                  {target_.row, half_field(high), high}, step_.obeys);
    }
  }

  // Scalar floats run in lane 0 of the vector unit, so that the two cannot differ.
  void emit_on_scalars() {
    if (name_ == "s_cvt_hi_f32_f16") sources_[0].field = half_field(true);
    emit_scalar_move(out_, scalar::saved_exec, {scalar::exec}, 2);
    emit_scalar_move(out_, scalar::exec, {.constant = 1}, 2);
    emit_plain();
    restore_exec(out_);
    if (type_ == 'm') {
      emit_scalar_move(out_, scalar::scc, {scalar::spare}, 1);
    } else {
      emit_read_lane(out_, scalar_result(result_), target_.row, {});
    }
  }

  void emit_plain() {
    const bool uses_dpp = instruction_.mnemonic().ends_with("_dpp");
    if (uses_dpp) {
      Operand& first = sources_[0].operand;
      if (!first.is(Kind::vector) || first.count != 1 || form_.has(VectorForm::writes_exec)) {
        unsupported("DPP operand", first.text);
      }
      first.index = emit_dpp(out_, instruction_, first.index);
    }
    std::array<u16, 3> rows{};
    for (unsigned index = 0; index < sources_.size(); ++index) {
      rows[index] = emit_source(out_, sources_[index]);
    }
    const bool is_whole = !is_short(type_) && target_.field.width == 32;
    const u16 value = is_whole ? target_.row : out_.temporary();
    emit_operation(value, rows);
    if (!is_whole) emit_result(out_, value, type_, target_, step_.obeys);
    if (form_.has(VectorForm::writes_exec) && step_.mask_out != scalar::exec) {
      emit_scalar_move(out_, scalar::exec, {step_.mask_out}, 2);
    }
    if (uses_dpp) restore_exec(out_);
  }

  void emit_operation(u16 result, std::array<u16, 3> rows) {
    if (form_.has(VectorForm::reversed)) std::swap(rows[0], rows[1]);
    const bool has_clamped_form = clamps_ && !form_.clamped_operation.empty();
    const auto operations = words_of(has_clamped_form ? form_.clamped_operation : form_.operations);
    Step step = step_;
    step.a = rows[0];
    step.b = rows[1];
    step.c = rows[2];
    if (operations.size() == 2) {
      step.d = out_.temporary();
      out_.emit(operations.front(), step);
      step.a = step.d;
      step.b = step.c;
    }
    step.d = result;
    out_.emit(operations.back(), step);
    if (is_narrowing_mix()) {  // Sources disagree on whether it rounds to f32 first.
      out_.emit(skip_unless_other_reading);
      out_.emit("fma_for_half", step);
    }
    if (form_.has(VectorForm::saturates) || (clamps_ && !has_clamped_form)) emit_clamp(result);
  }

  void emit_clamp(u16 value) {
    Step step{.d = value, .a = value};
    if (form_.has(VectorForm::saturates) || form_.has(VectorForm::may_saturate)) {
      step.k0 = type_ == 'i' ? 0xffff8000 : 0;
      step.k1 = type_ == 'i' ? 0x7fff : 0xffff;
      out_.emit("saturate", step);
      return;
    }
    if (!is_one_of(type_, "hfF")) unsupported("modifier", "clamp");
    // The ISA clamps a dot product, but hardware is reported not to.
    if (is_float_dot()) out_.emit(skip_unless_other_reading);
    out_.emit(type_ == 'F' ? "clamp_f64" : "clamp_f32", step);
  }

  Emitter& out_;
  Instruction& instruction_;
  std::string_view name_;
  VectorForm form_;
  char type_;
  Step step_;
  bool clamps_;
  Operand result_;
  VectorTarget target_;
  std::vector<VectorSource> sources_;
};

// The low result is a word of the first source, and the high result a word of the second.
void translate_packed_move(Emitter& out, Instruction& instruction) {
  const u16 result = vector_register(instruction.take_operand(), 2);
  const u32 takes_high = instruction.take_bits("op_sel").value_or(0);
  const u16 words = out.temporary(2);
  for (unsigned part = 0; part < 2; ++part) {
    const Operand operand = instruction.take_operand();
    const u32 word = bit_field(takes_high, part, 1);
    if (operand.is_constant() && word != 0) unsupported("high word of", operand.text);
    const u16 source = emit_source(out, {operand, operand.is_constant() ? 'b' : 'B'});
    out.emit("move", {.d = static_cast<u16>(words + part), .a = static_cast<u16>(source + word)});
  }
  out.emit("move_b64", {.d = result, .a = words});
}

// Two floats become the halves of one register, each rounded as v_cvt_f16_f32 would round it.
void translate_packed_narrowing(Emitter& out, Instruction& instruction) {
  const u16 result = vector_register(instruction.take_operand());
  const u16 halves = out.temporary();  // The result's register may also be the second source.
  for (const bool high : {false, true}) {
    const u16 source = emit_source(out, {instruction.take_operand(), 'f'});
    emit_result(out, source, 'h', {halves, half_field(high), high}, Obeys::narrowing);
  }
  out.emit("move", {.d = result, .a = halves});
}

void translate_swap(Emitter& out, Instruction& instruction) {
  const u16 first = vector_register(instruction.take_operand());
  const u16 second = vector_register(instruction.take_operand());
  const u16 held = out.temporary();
  out.emit("move", {.d = held, .a = first});
  out.emit("move", {.d = first, .a = second});
  out.emit("move", {.d = second, .a = held});
}

VectorForm dual_form(const std::string& name) {
  const auto form = find_vector_form(name);
  if (!form) unsupported("instruction", name);
  return *form;
}

std::string dual_name(const Instruction& instruction) {
  std::string_view name = instruction.mnemonic();
  if (!consume_prefix(name, "v_dual_")) unsupported("instruction", name);
  return "v_" + std::string(name);
}

}  // namespace

bool translate_vector(Emitter& out, Instruction& instruction) {
  std::string_view name = instruction.mnemonic();
  for (const auto* encoding : {"_dpp", "_sdwa", "_e32", "_e64"}) consume_suffix(name, encoding);
  if (name == "v_pk_mov_b32") {
    translate_packed_move(out, instruction);
  } else if (name == "v_cvt_pk_f16_f32") {
    translate_packed_narrowing(out, instruction);
  } else if (name == "v_swap_b32") {
    translate_swap(out, instruction);
  } else if (const auto form = find_vector_form(name)) {
    VectorTranslation(out, instruction, name, *form).emit();
  } else {
    return false;
  }
  return true;
}

// Both read their sources before either writes.
void translate_dual(Emitter& out, Instruction& first, Instruction& second) {
  const std::string first_name = dual_name(first);
  const std::string second_name = dual_name(second);
  VectorTranslation earlier(out, first, first_name, dual_form(first_name));
  VectorTranslation later(out, second, second_name, dual_form(second_name));
  const u16 result = earlier.target_row();
  const bool clashes = std::ranges::any_of(second.operands(), [&](const Operand& operand) {
    return operand.is(Kind::vector) && operand.index == result;
  });
  if (clashes) earlier.redirect(out.temporary());
  earlier.emit();
  later.emit();
  if (clashes) out.emit("move", {.d = result, .a = earlier.target_row()});
}

}  // namespace hipconform::emulator
