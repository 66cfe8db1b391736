// Short expressions for which a compiler has a narrower or a combined instruction.
#include <fmt/core.h>

#include "suites/compiler/compiler.hpp"

namespace hipconform::compiler {
namespace {

using namespace type;
using Texts = std::vector<std::string>;

constexpr std::array integer_types{i8, u8, i16, u16, i32, u32, i64, u64};
constexpr std::array word_types{i32, u32, i64, u64};

// Each of `patterns`, with `values` in its places {0}, {1} and so on.
template <class... Value>
Texts filled(std::initializer_list<std::string_view> patterns, const Value&... values) {
  Texts texts;
  for (const std::string_view pattern : patterns)
    texts.push_back(fmt::format(fmt::runtime(pattern), values...));
  return texts;
}

const ValueType& unsigned_of(const ValueType& word) { return word.bits() == 64 ? u64 : u32; }

// The operands are widened first, or the result is narrowed again, as in `a /= b`.
void add_changes_of_width(Suite& suite) {
  for (const ValueType& narrow : integer_types) {
    for (const ValueType& wide : {u32, i64, u64}) {
      if (wide.bits() <= narrow.bits()) continue;
      const std::string as = "_as_" + name_in_ids(wide);
      add_check(suite, "divide" + as, {narrow, narrow},
                filled({"({0})a / ({0})b", "({0})a % ({0})b"}, wide.spelling));
      add_check(
          suite, "multiply" + as, {narrow, narrow},
          filled({"({0})a * ({0})b", "(({0})a * ({0})b) >> {1}"}, wide.spelling, narrow.bits()));
    }
    if (narrow.bits() > 16) continue;
    add_check(suite, "narrowed", {narrow, i32},
              filled({"({0})-a % b", "({0})-a < b", "({0})(a < 0 ? -a : a) < b"}, narrow.spelling));
    add_check(suite, "narrowed", {narrow, narrow},
              filled({"({0})(a + b)", "({0})(a * b)", "({0})(a / b)", "({0})(a % b)",
                      "({0})(a << b)", "({0})(a >> b)", "({0})((a + b + 1) >> 1)"},
                     narrow.spelling));
  }
}

// A GPU multiplies and divides operands of up to 24 bits in other ways, and those of up to 32 in
// other ways than those of 64.
void add_masks(Suite& suite) {
  for (const ValueType& word : word_types) {
    for (const unsigned bits : {8, 16, 23, 24, 25, 31, 32, 33}) {
      if (bits >= word.bits()) continue;
      // A signed operand is cut by extending its sign.
      const auto cut = [&](char name) {
        if (!word.integer_format().is_signed)
          return fmt::format("({} & {:#x}u)", name, numeric::low_bits(bits));
        return fmt::format("(({0})(({1}){2} << {3}) >> {3})", word.spelling,
                           unsigned_of(word).spelling, name, word.bits() - bits);
      };
      const std::string a = cut('a');
      const std::string b = cut('b');
      const std::string_view wide = word.integer_format().is_signed ? i64.spelling : u64.spelling;
      const std::string of = fmt::format("_{}_bits", bits);
      add_check(suite, "divide" + of, {word, word},
                filled({"{0} / {1}", "{0} % {1}", "a / {1}"}, a, b));
      add_check(suite, "multiply" + of, {word, word},
                filled({"({2}){0} * {1}", "(({2}){0} * {1}) >> 32",
                        "({2})((unsigned){0} * (unsigned){1})"},
                       a, b, wide));
      add_check(
          suite, "multiply_add" + of, {word, word, u32},
          filled({"(unsigned){0} * (unsigned){1} + c", "c - (unsigned){0} * (unsigned){1}"}, a, b));
      add_check(suite, "multiply_add" + of,
                {word, word, word.integer_format().is_signed ? i64 : u64},
                filled({"({2}){0} * {1} + c", "({2}){0} * 0x1001 + c", "c - ({2}){0} * {1}"}, a, b,
                       wide));
    }
  }
}

void add_multiply_adds(Suite& suite) {
  for (const ValueType& type : integer_types) {
    add_check(suite, "multiply_add", {type, type, type},
              filled({"({0})(a * b + c)", "({0})(a * b - c)", "({0})(a + b + c)",
                      "({0})((a << 3) + b + c)", "({0})((a ^ b) + c)", "({0})((a & b) | c)",
                      "({0})((a & c) | (b & ~c))"},
                     type.spelling));
  }
  for (const ValueType& type : {i16, u16, i32, u32}) {
    const ValueType& wide = type.integer_format().is_signed ? i64 : u64;
    add_check(suite, "multiply_add", {type, type, wide},
              filled({"({0})a * b + c", "c - ({0})a * b"}, wide.spelling));
  }
  for (const ValueType& real : {f32, f64})
    add_check(suite, "multiply_add", {real, real, real}, {"a * b + c", "c - a * b", "(a + b) * c"});
  add_check(
      suite, "dot_product", {u32, u32, u32},
      {"(a & 255) * (b & 255) + ((a >> 8) & 255) * ((b >> 8) & 255) + ((a >> 16) & 255) * "
       "((b >> 16) & 255) + (a >> 24) * (b >> 24) + c",
       "(signed char)a * (signed char)b + (signed char)(a >> 8) * (signed char)(b >> 8) + "
       "(signed char)(a >> 16) * (signed char)(b >> 16) + (signed char)(a >> 24) * "
       "(signed char)(b >> 24) + c",
       "(signed char)a * (unsigned char)b + (signed char)(a >> 8) * (unsigned char)(b >> 8) + c",
       "(a & 0xffff) * (b & 0xffff) + (a >> 16) * (b >> 16) + c"});
}

void add_bit_fields(Suite& suite) {
  for (const ValueType& word : word_types) {
    const std::string_view own = word.spelling;
    const std::string_view bare = unsigned_of(word).spelling;
    const unsigned top = word.bits() - 1;
    add_check(suite, "bit_field", {word},
              filled({"(a >> 3) & 31", "(a >> {2}) & 0xfff", "({0})(({1})a << 7) >> 19"}, own, bare,
                     top - 7));
    add_check(suite, "bit_field", {word, u32, u32},
              filled({"(({1})a >> b) & ((({1})1 << c) - 1)", "({1})(({0})(({1})a << b) >> c)",
                      "({1})a & ~(((({1})1 << c) - 1) << (b & {2}))",
                      "(({1})a >> (b & {2})) & ((({1})1 << (c & {2})) - 1)"},
                     own, bare, top));
  }
  for (const ValueType& word : {u32, u64}) {
    const unsigned top = word.bits() - 1;
    add_check(
        suite, "rotate", {word, word, u32},
        filled({"(a << (c & {0})) | (a >> (-c & {0}))", "(a >> (c & {0})) | (a << (-c & {0}))",
                "(a << c) | (b >> ({1} - c))", "(a << 13) | (b >> ({1} - 13))"},
               top, word.bits()));
  }
}

void add_byte_shuffles(Suite& suite) {
  for (const ValueType& word : {i32, u32}) {
    add_check(
        suite, "bytes", {word},
        {"((unsigned)a << 24) | ((a & 0xff00) << 8) | ((a >> 8) & 0xff00) | ((a >> 24) & 255)",
         "(a & 0xff00u) | ((unsigned)(short)(a >> 16) << 16) | (unsigned char)(a >> 24)",
         "(unsigned)((signed char)(a >> 8) * (unsigned char)(a >> 16))"});
    add_check(suite, "bytes_to_float", {word}, {"(float)((a >> 8) & 255)", "(float)(a >> 24)"});
  }
  for (const ValueType& type : {i16, i32, u32, i64, u64}) {
    add_check(
        suite, "bytes", {type, type},
        {"(unsigned)((a & 0xff00ff00u) | ((b >> 8) & 0x00ff00ff))",
         "((unsigned)a << 16) | (unsigned short)b", "(unsigned)(((unsigned)a << 8) | (b >> 24))",
         "(unsigned)((unsigned char)a | ((unsigned)(signed char)(b >> 8) << 8))"});
  }
}

void add_extremes(Suite& suite) {
  for (const ValueType& type : {i8, u8, i16, u16, i32, u32, i64, u64, f32, f64}) {
    add_check(suite, "min_max", {type, type}, {"a < b ? a : b", "a > b ? a : b"});
    add_check(suite, "clamp", {type, type, type},
              {"a < b ? b : (a > c ? c : a)", "(a < b ? a : b) < c ? (a < b ? a : b) : c",
               "(a > b ? a : b) > c ? (a > b ? a : b) : c",
               "a < b ? (b < c ? b : (a < c ? c : a)) : (a < c ? a : (b < c ? c : b))"});
    add_check(suite, "clamp", {type},
              {"a < 0 ? 0 : (a > 1 ? 1 : a)", "a > 100 ? 100 : (a < 3 ? 3 : a)", "a < 0 ? -a : a"});
    if (type.is_floating()) continue;
    const numeric::IntegerFormat format = type.integer_format();
    const std::string high = fmt::format("{:#x}", format.highest());
    if (type.bits() < 64) {
      const std::string low = format.is_signed ? "-" + high + " - 1" : "0";
      add_check(suite, "saturate", {type, type},
                filled({"({0})(({1})a + b > {2} ? {2} : (({1})a + b < {3} ? {3} : ({1})a + b))",
                        "({0})(a > b ? ({1})a - b : 0)", "({0})(a > b ? ({1})a - b : ({1})b - a)"},
                       type.spelling, type.bits() < 32 ? i32.spelling : i64.spelling, high, low));
    }
    if (type.bits() < 32) continue;
    add_check(suite, "carry", {type, type},
              filled({"({0})a + b < ({0})a ? ~({0})0 : ({0})a + b",
                      "({0})a + b + (({0})a + b < ({0})a)", "({0})a - (a < b)"},
                     unsigned_of(type).spelling));
  }
}

// Each becomes a multiplication and shifts, with a correction for some divisors.
void add_constant_divisors(Suite& suite) {
  for (const ValueType& type : integer_types) {
    Texts divisions{"a / 3", "a / 7", "a % 7", "a / 8", "a % 8", "a / -5", "a % 1000000007"};
    if (type.bits() != 32) {
      for (const char* divisor : {"10", "14", "255", "641", "65537", "-8", "0x7fffffff",
                                  "0x80000001", "0x100000001", "0x7fffffffffffffff"}) {
        if (type.bits() < 64 && std::string_view(divisor).size() > 6) continue;
        for (const char symbol : {'/', '%'})
          divisions.push_back(fmt::format("a {} {}", symbol, divisor));
      }
    }
    add_check(suite, "divide_by_constant", {type}, divisions);
    add_check(suite, "divisible", {type}, {"a % 6 == 0"});
  }
}

}  // namespace

void add_idioms(Suite& suite) {
  add_changes_of_width(suite);
  add_masks(suite);
  add_multiply_adds(suite);
  add_bit_fields(suite);
  add_byte_shuffles(suite);
  add_extremes(suite);
  add_constant_divisors(suite);
}

}  // namespace hipconform::compiler
