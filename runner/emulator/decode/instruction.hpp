#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "runner/emulator/machine/types.hpp"

namespace hipconform::emulator {

struct Operand {
  enum class Kind { vector, scalar, integer, real, none };  // `none` is "off" or "null".

  std::string_view text;
  Kind kind = Kind::none;
  u16 index = 0;  // Of the first row or scalar.
  u16 count = 1;
  u64 integer = 0;
  double real = 0;
  bool is_literal = false;  // An integer that follows the instruction, not an inline constant.
  bool negated = false;
  bool absolute = false;
  bool sign_extended = false;
  bool high_half = false;

  bool is(Kind wanted) const { return kind == wanted; }
  bool is_constant() const { return is(Kind::integer) || is(Kind::real); }
};

// One instruction as the disassembler prints it. Its translation must take every operand and
// modifier, so that none is ignored unseen.
class Instruction {
 public:
  // `text` must outlive this.
  explicit Instruction(std::string_view text);

  std::string_view text() const { return text_; }
  std::string_view mnemonic() const { return mnemonic_; }
  std::size_t operands_left() const { return operands_.size() - operands_taken_; }
  const std::vector<Operand>& operands() const { return operands_; }

  Operand take_operand();
  bool take_flag(std::string_view name);
  // These read "name:value", "name:[1,0]" and "name(value)".
  std::optional<std::string_view> take_text(std::string_view name);
  std::optional<i64> take_number(std::string_view name);
  std::optional<std::vector<u32>> take_list(std::string_view name);
  std::optional<u32> take_bits(std::string_view name);  // A list, with its first entry in bit 0.
  // For an instruction whose whole text is known, or makes no difference.
  void take_everything();

  // Throws if anything is left.
  void finish() const;

 private:
  std::string_view text_;
  std::string_view mnemonic_;
  std::vector<Operand> operands_;
  std::size_t operands_taken_ = 0;
  std::vector<std::string_view> modifiers_;
};

// Throws std::runtime_error: "unsupported KIND 'TEXT'".
[[noreturn]] void unsupported(std::string_view kind, std::string_view text);

// Each removes its part from `text` and returns true, if the part is there.
bool consume_prefix(std::string_view& text, std::string_view prefix);
bool consume_suffix(std::string_view& text, std::string_view suffix);

// Splits at spaces and commas, except within brackets.
std::vector<std::string_view> words_of(std::string_view text);

// Whether `word` is one of the space-separated `words`.
bool is_among(std::string_view word, std::string_view words);

// The row of `table` that has `name` among its `names`, or null.
template <class Table>
auto find_named(const Table& table, std::string_view name) -> decltype(table.data()) {
  for (const auto& entry : table) {
    if (is_among(name, entry.names)) return &entry;
  }
  return nullptr;
}

}  // namespace hipconform::emulator
