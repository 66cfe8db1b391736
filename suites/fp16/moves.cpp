#include "suites/fp16/inputs.hpp"
#include "suites/fp16/table.hpp"

namespace hipconform::fp16 {
namespace {

const Rule moving{"moves the bits that its name says, unchanged", "HIP, CUDA"};
const Rule signing{"changes the sign alone; a NaN stays a NaN", "IEEE 754"};

// One function of the operands' words is both the plain rule and the fast one.
template <class Move>
ValueRule move(const std::string& name, const Signature& signature, Move moved) {
  const auto last = static_cast<unsigned>(signature.operands.size() - 1);
  return {.name = "move " + name,
          .signature = signature,
          .plain =
              [moved](const Operands& x) {
                return golden::Result{
                    moved(static_cast<std::uint32_t>(x[0]), static_cast<std::uint32_t>(x[1]))};
              },
          .fast =
              [moved, last](const Cases& cases, ResultWords& out) {
                golden::generate(cases.level, out[0].data(), cases.count, [=](std::size_t i) {
                  return moved(cases.word(0, i), cases.word(last, i));
                });
              }};
}

ValueRule same_bits(const ValueType& from, const ValueType& to) {
  return move(short_name(from) + " as " + short_name(to), {to, {from}},
              [](auto a, auto) { return a; });
}

ValueRule change_sign(const std::string& name, Bits keep, Bits flip) {
  return {.name = name + " f16",
          .signature = {type::f16, {type::f16}},
          .freedom = Freedom::any_nan,
          .plain = [=](const Operands& x) { return golden::Result{(x[0] & keep) ^ flip}; }};
}

constexpr std::uint32_t low(std::uint32_t lanes) { return lanes & 0xffff; }
constexpr std::uint32_t high(std::uint32_t lanes) { return lanes >> 16; }
constexpr std::uint32_t pack(std::uint32_t first, std::uint32_t second) {
  return first | second << 16;
}

void add_packing(Table& table) {
  using type::f16, type::f16x2;
  const auto row = [&](const char* name, const Signature& signature, InputSet inputs, auto moved) {
    table.function(name, moving, move(name, signature, moved), std::move(inputs));
  };
  const ValueRule pair =
      move("pair", {f16x2, {f16, f16}}, [](auto a, auto b) { return pack(a, b); });
  table.function("make_half2", moving, pair, half_pairs());
  table.function("__halves2half2", moving, pair, half_pairs());
  row("__half2half2", {f16x2, {f16}}, halves(), [](auto a, auto) { return pack(a, a); });
  row("__low2half", {f16, {f16x2}}, packed_halves(), [](auto a, auto) { return low(a); });
  row("__high2half", {f16, {f16x2}}, packed_halves(), [](auto a, auto) { return high(a); });
  row("__low2half2", {f16x2, {f16x2}}, packed_halves(),
      [](auto a, auto) { return pack(low(a), low(a)); });
  row("__high2half2", {f16x2, {f16x2}}, packed_halves(),
      [](auto a, auto) { return pack(high(a), high(a)); });
  row("__lowhigh2highlow", {f16x2, {f16x2}}, packed_halves(),
      [](auto a, auto) { return pack(high(a), low(a)); });
  row("__lows2half2", {f16x2, {f16x2, f16x2}}, packed_half_pairs(),
      [](auto a, auto b) { return pack(low(a), low(b)); });
  row("__highs2half2", {f16x2, {f16x2, f16x2}}, packed_half_pairs(),
      [](auto a, auto b) { return pack(high(a), high(b)); });
}

}  // namespace

void add_moves(Table& table) {
  add_packing(table);

  table.function("__half_as_short", moving, same_bits(type::f16, type::i16), halves());
  table.function("__half_as_ushort", moving, same_bits(type::f16, type::u16), halves());
  table.function("__short_as_half", moving, same_bits(type::i16, type::f16), halves());
  table.function("__ushort_as_half", moving, same_bits(type::u16, type::f16), halves());
  table.for_both_types("unary+", moving,
                       {sweep_of("+(a)", same_bits(type::f16, type::f16), halves())});

  const ValueRule absolute = change_sign("absolute", 0x7fff, 0);
  const ValueRule negate = change_sign("negate", 0xffff, 0x8000);
  table.function("__habs", signing, absolute, halves());
  table.lanewise("__habs2", signing, absolute, halves());
  table.function("__hneg", signing, negate, halves());
  table.lanewise("__hneg2", signing, negate, halves());
  table.for_both_types("unary-", signing, {sweep_of("-(a)", negate, halves())});
}

}  // namespace hipconform::fp16
