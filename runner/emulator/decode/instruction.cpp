#include "runner/emulator/decode/instruction.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <string>

#include "runner/emulator/machine/wave.hpp"
#include "runner/emulator/memory/address_space.hpp"

namespace hipconform::emulator {
namespace {

using Kind = Operand::Kind;

struct RegisterFile {
  std::string_view prefix;
  Kind kind;
  u16 first;
  u16 size;
};

constexpr auto register_files = std::to_array<RegisterFile>({
    {"v", Kind::vector, row::vgpr0, 256},
    {"a", Kind::vector, row::agpr0, 256},
    {"s", Kind::scalar, 0, scalar::vcc},
    {"ttmp", Kind::scalar, scalar::ttmp0, 16},
});

constexpr auto named_operands = std::to_array<Operand>({
    {.text = "off"},
    {.text = "null"},
    {"vcc", Kind::scalar, scalar::vcc, 2},
    {"vcc_lo", Kind::scalar, scalar::vcc},
    {"vcc_hi", Kind::scalar, scalar::vcc + 1},
    {"exec", Kind::scalar, scalar::exec, 2},
    {"exec_lo", Kind::scalar, scalar::exec},
    {"exec_hi", Kind::scalar, scalar::exec + 1},
    {"flat_scratch", Kind::scalar, scalar::flat_scratch, 2},
    {"flat_scratch_lo", Kind::scalar, scalar::flat_scratch},
    {"flat_scratch_hi", Kind::scalar, scalar::flat_scratch + 1},
    {"m0", Kind::scalar, scalar::m0},
    {"src_scc", Kind::scalar, scalar::scc},
    {.text = "src_shared_base", .kind = Kind::integer, .integer = shared_aperture},
    {.text = "src_private_base", .kind = Kind::integer, .integer = private_aperture},
});

template <class Number, class... Base>
std::optional<Number> parse_whole(std::string_view text, Base... base) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base...);
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

std::optional<u64> parse_integer(std::string_view text) {
  const bool negative = consume_prefix(text, "-");
  const int base = consume_prefix(text, "0x") ? 16 : 10;
  const auto magnitude = parse_whole<u64>(text, base);
  return magnitude && negative ? -*magnitude : magnitude;
}

bool unwrap(std::string_view& text, std::string_view opening, std::string_view closing) {
  std::string_view inside = text;
  if (!consume_prefix(inside, opening) || !consume_suffix(inside, closing)) return false;
  text = inside;
  return true;
}

std::optional<Operand> parse_register(std::string_view text, const RegisterFile& file) {
  if (!consume_prefix(text, file.prefix)) return std::nullopt;
  const std::size_t colon = unwrap(text, "[", "]") ? text.find(':') : std::string_view::npos;
  const auto first = parse_whole<u16>(text.substr(0, colon));
  const auto last = parse_whole<u16>(text.substr(colon + 1));
  if (!first || !last || *last < *first || *last >= file.size) return std::nullopt;
  return Operand{.kind = file.kind,
                 .index = static_cast<u16>(file.first + *first),
                 .count = static_cast<u16>(*last - *first + 1)};
}

std::optional<Operand> parse_bare(std::string_view text) {
  for (const RegisterFile& file : register_files) {
    if (const auto operand = parse_register(text, file)) return operand;
  }
  // LLVM 22 writes lit() around a literal whose value an inline constant could have had.
  const bool is_marked_literal = unwrap(text, "lit(", ")");
  if (const auto integer = parse_integer(text)) {
    return Operand{.kind = Kind::integer,
                   .integer = *integer,
                   .is_literal = is_marked_literal || text.starts_with("0x")};
  }
  const auto* named = std::ranges::find(named_operands, text, &Operand::text);
  if (named != named_operands.end()) return *named;
  const auto real =
      text.find('.') == std::string_view::npos ? std::nullopt : parse_whole<double>(text);
  if (real) return Operand{.kind = Kind::real, .real = *real};
  return std::nullopt;
}

std::optional<Operand> parse_operand(std::string_view word) {
  std::string_view text = word;
  const bool sign_extended = unwrap(text, "sext(", ")");
  const bool is_number = text.size() > 1 && text[1] >= '0' && text[1] <= '9';
  const bool negated = unwrap(text, "neg(", ")") || (!is_number && consume_prefix(text, "-"));
  const bool absolute = unwrap(text, "|", "|") || unwrap(text, "abs(", ")");
  const bool high_half = !consume_suffix(text, ".l") && consume_suffix(text, ".h");
  std::optional<Operand> operand = parse_bare(text);
  if (!operand) return std::nullopt;
  operand->text = word;
  operand->negated = negated;
  operand->absolute = absolute;
  operand->sign_extended = sign_extended;
  operand->high_half = high_half;
  return operand;
}

i64 number_in(std::string_view text) {
  const auto value = parse_integer(text);
  if (!value) unsupported("number", text);
  return static_cast<i64>(*value);
}

}  // namespace

Instruction::Instruction(std::string_view text) : text_(text) {
  for (const std::string_view word : words_of(text)) {
    if (mnemonic_.empty()) {
      mnemonic_ = word;
    } else if (const auto operand = parse_operand(word)) {
      operands_.push_back(*operand);
    } else {
      modifiers_.push_back(word);
    }
  }
}

Operand Instruction::take_operand() {
  if (operands_left() > 0) return operands_[operands_taken_++];
  if (!modifiers_.empty()) unsupported("operand", modifiers_.front());
  unsupported("number of operands of", mnemonic_);
}

bool Instruction::take_flag(std::string_view name) { return std::erase(modifiers_, name) > 0; }

std::optional<std::string_view> Instruction::take_text(std::string_view name) {
  for (auto modifier = modifiers_.begin(); modifier != modifiers_.end(); ++modifier) {
    std::string_view value = *modifier;
    if (consume_prefix(value, name) && (consume_prefix(value, ":") || unwrap(value, "(", ")"))) {
      modifiers_.erase(modifier);
      return value;
    }
  }
  return std::nullopt;
}

std::optional<i64> Instruction::take_number(std::string_view name) {
  const auto value = take_text(name);
  return value ? std::optional(number_in(*value)) : std::nullopt;
}

std::optional<std::vector<u32>> Instruction::take_list(std::string_view name) {
  auto value = take_text(name);
  if (!value) return std::nullopt;
  if (!unwrap(*value, "[", "]")) unsupported("list", *value);
  std::vector<u32> entries;
  for (const auto word : words_of(*value)) entries.push_back(static_cast<u32>(number_in(word)));
  return entries;
}

std::optional<u32> Instruction::take_bits(std::string_view name) {
  const auto entries = take_list(name);
  if (!entries) return std::nullopt;
  u32 bits = 0;
  for (std::size_t index = entries->size(); index-- > 0;) bits = bits << 1 | (*entries)[index];
  return bits;
}

void Instruction::take_everything() {
  operands_taken_ = operands_.size();
  modifiers_.clear();
}

void Instruction::finish() const {
  if (!modifiers_.empty()) unsupported("modifier", modifiers_.front());
  if (operands_left() > 0) unsupported("operand", operands_[operands_taken_].text);
}

void unsupported(std::string_view kind, std::string_view text) {
  throw std::runtime_error("unsupported " + std::string(kind) + " '" + std::string(text) + "'");
}

bool consume_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool consume_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t index = 0; index <= text.size(); ++index) {
    const char letter = index < text.size() ? text[index] : ' ';
    if (letter == '(' || letter == '[') ++depth;
    if (letter == ')' || letter == ']') --depth;
    if ((letter != ' ' && letter != ',') || (depth > 0 && index < text.size())) continue;
    if (index > start) words.push_back(text.substr(start, index - start));
    start = index + 1;
  }
  return words;
}

bool is_among(std::string_view word, std::string_view words) {
  for (auto at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

}  // namespace hipconform::emulator
