#include "runner/emulator/decode/emitter.hpp"

#include <algorithm>
#include <stdexcept>

namespace hipconform::emulator {
namespace {

using Kind = Operand::Kind;

void require(bool fits, const Operand& operand) {
  const bool is_modified =
      operand.negated || operand.absolute || operand.sign_extended || operand.high_half;
  if (!fits || is_modified) unsupported("operand", operand.text);
}

const Step* set_constant_rows(Wave& wave, const Step* step) {
  Row* next = &wave.rows[row::temporaries];
  for (const u32 value : step->detail_as<Code>().constants) next++->fill(value);
  return step + 1;
}

}  // namespace

void Emitter::begin(const Site& site) {
  site_ = site;
  temporaries_used_ = 0;
}

void Emitter::emit(Handler handler, Step step) {
  constexpr std::size_t longest_chain = 128;
  step.run = handler;
  step.chains = (code_.steps.size() + 1) % longest_chain != 0;
  step.instruction = site_.description;
  code_.steps.push_back(step);
}

void Emitter::emit(std::string_view operation, Step step) { emit(operations_[operation], step); }

void Emitter::emit_branch(Handler handler, u64 target, Step step) {
  branches_.push_back({code_.steps.size(), target});
  emit(handler, step);
}

void Emitter::reserve_constant_rows() {
  constant_rows_ = row::constants;
  emit(set_constant_rows, {.detail = &code_});
}

std::optional<u16> Emitter::constant_row(u32 value) {
  std::vector<u32>& constants = code_.constants;
  const auto index =
      static_cast<std::size_t>(std::ranges::find(constants, value) - constants.begin());
  if (index >= constant_rows_) return std::nullopt;
  if (index == constants.size()) constants.push_back(value);
  return static_cast<u16>(row::temporaries + index);
}

u16 Emitter::temporary(unsigned rows) {
  const auto first = static_cast<u16>(temporaries_used_);
  temporaries_used_ += rows;
  if (temporaries_used_ > row::temporaries) throw std::runtime_error("too many modifiers");
  return first;
}

u16 vector_register(const Operand& operand, unsigned words) {
  require(operand.is(Kind::vector) && operand.count == words, operand);
  return operand.index;
}

u16 scalar_result(const Operand& operand, unsigned words) {
  if (operand.is(Kind::none) && words <= 2) return scalar::sink;
  require(operand.is(Kind::scalar) && operand.count == words, operand);
  return operand.index;
}

ScalarSource scalar_source(const Operand& operand, unsigned words) {
  require(operand.is(Kind::scalar) ? operand.count == words : !operand.is(Kind::vector), operand);
  if (operand.is(Kind::scalar)) return {operand.index};
  if (!operand.is(Kind::real)) return {.constant = operand.integer & low_bits(32 * words)};
  // The one inline constant that is not a short binary fraction is printed to too few digits.
  if (operand.real > 0.159 && operand.real < 0.16) {
    return {.constant = words == 1 ? 0x3e22f983 : u64{0x3fc45f306dc9c882}};
  }
  return {.constant = words == 1 ? std::bit_cast<u32>(static_cast<float>(operand.real))
                                 : std::bit_cast<u64>(operand.real)};
}

u16 mask_result(const Operand& operand) { return scalar_result(operand, operand.count); }

u16 mask_source(const Operand& operand) {
  require(!operand.is_constant(), operand);
  return scalar_source(operand, operand.count).index;
}

}  // namespace hipconform::emulator
