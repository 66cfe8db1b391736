#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "suites/numeric/value_type.hpp"

namespace hipconform {

// Values of any width as a device holds them: in 32-bit words, low bits first. Each value begins a
// new word.
using PackedValues = std::vector<std::uint32_t>;
using WordSpan = std::span<const std::uint32_t>;

unsigned word_count(const std::vector<ValueType>& types);

// A field of at most 64 bits.
Bits bits_at(WordSpan words, unsigned offset, unsigned width);

// Sets a field that is zero so far.
inline void add_bits(std::span<std::uint32_t> words, unsigned offset, Bits value) {
  unsigned word = offset / 32;
  words[word] |= static_cast<std::uint32_t>(value << offset % 32);
  for (value >>= 32 - offset % 32; value != 0; value >>= 32) {
    words[++word] |= static_cast<std::uint32_t>(value);
  }
}

// For types of at most 64 bits.
PackedValues pack(const std::vector<ValueType>& types, const Operands& values);

// Each value as "0x" and the digits of its own width.
std::vector<std::string> hex_values(const std::vector<ValueType>& types, WordSpan words);

// Each value for people: "1.5", "-7", "true", "(1, NaN)".
std::vector<std::string> show_values(const std::vector<ValueType>& types, WordSpan words);
std::string show_value(const ValueType& type, Bits value);

}  // namespace hipconform
