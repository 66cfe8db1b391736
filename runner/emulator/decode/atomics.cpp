#include "runner/emulator/decode/atomics.hpp"

#include <algorithm>
#include <cmath>

#include "runner/emulator/decode/instruction.hpp"
#include "runner/emulator/operations/floats.hpp"
#include "runner/emulator/operations/small_floats.hpp"

namespace hipconform::emulator {
namespace {

// clang-format off
template <class T> T swap(T, T operand, T) { return operand; }
template <class T> T swap_if(T old, T operand, T expected) { return old == expected ? operand : old; }
template <class T> T add(T old, T operand, T) { return old + operand; }
template <class T> T subtract(T old, T operand, T) { return old - operand; }
template <class T> T least(T old, T operand, T) { return std::min(old, operand); }
template <class T> T greatest(T old, T operand, T) { return std::max(old, operand); }
template <class T> T least_number(T old, T operand, T) { return std::fmin(old, operand); }
template <class T> T greatest_number(T old, T operand, T) { return std::fmax(old, operand); }
template <class T> T bits_and(T old, T operand, T) { return old & operand; }
template <class T> T bits_or(T old, T operand, T) { return old | operand; }
template <class T> T bits_xor(T old, T operand, T) { return old ^ operand; }
template <class T> T count_up(T old, T limit, T) { return old >= limit ? 0 : old + 1; }
template <class T> T count_down(T old, T limit, T) { return old == 0 || old > limit ? limit : old - 1; }
// clang-format on

// A sum that is rounded to a float and then to 16 bits is still correctly rounded.
template <const SmallFloat& Format>
u32 add_pairs(u32 old, u32 operand, u32) {
  const auto sum = [&](unsigned offset) {
    return Format.narrowed(Format.widened(bit_field(old, offset, 16)) +
                           Format.widened(bit_field(operand, offset, 16)));
  };
  return sum(0) | sum(16) << 16;
}

template <class T, T (*Function)(T, T, T)>
u64 on_bits(u64 old, u64 operand, u64 expected) {
  const auto value = [](u64 bits) { return std::bit_cast<T>(static_cast<BitsOf<T>>(bits)); };
  return std::bit_cast<BitsOf<T>>(Function(value(old), value(operand), value(expected)));
}

struct NamedAtomic {
  std::string_view names;
  Atomic atomic;
};

template <class T, T (*Function)(T, T, T)>
constexpr NamedAtomic named(std::string_view names, bool compares = false) {
  return {names, {on_bits<T, Function>, sizeof(T), compares}};
}

constexpr auto atomics = std::to_array<NamedAtomic>({
    named<u32, swap>("swap swap_b32 wrxchg_b32 storexchg_b32"),
    named<u64, swap>("swap_x2 swap_b64 wrxchg_b64 storexchg_b64"),
    named<u32, swap_if>("cmpswap cmpswap_b32 cmpst_b32 cmpstore_b32", true),
    named<u64, swap_if>("cmpswap_x2 cmpswap_b64 cmpst_b64 cmpstore_b64", true),
    named<u32, add>("add add_u32"),
    named<u64, add>("add_x2 add_u64"),
    named<u32, subtract>("sub sub_u32"),
    named<u64, subtract>("sub_x2 sub_u64"),
    named<i32, least>("smin min_i32"),
    named<i64, least>("smin_x2 min_i64"),
    named<u32, least>("umin min_u32"),
    named<u64, least>("umin_x2 min_u64"),
    named<i32, greatest>("smax max_i32"),
    named<i64, greatest>("smax_x2 max_i64"),
    named<u32, greatest>("umax max_u32"),
    named<u64, greatest>("umax_x2 max_u64"),
    named<u32, bits_and>("and and_b32"),
    named<u64, bits_and>("and_x2 and_b64"),
    named<u32, bits_or>("or or_b32"),
    named<u64, bits_or>("or_x2 or_b64"),
    named<u32, bits_xor>("xor xor_b32"),
    named<u64, bits_xor>("xor_x2 xor_b64"),
    named<u32, count_up>("inc inc_u32"),
    named<u64, count_up>("inc_x2 inc_u64"),
    named<u32, count_down>("dec dec_u32"),
    named<u64, count_down>("dec_x2 dec_u64"),
    named<float, add>("add_f32"),
    named<double, add>("add_f64"),
    named<u32, add_pairs<half_format>>("pk_add_f16"),
    named<u32, add_pairs<bfloat16_format>>("pk_add_bf16"),
    named<float, least_number>("fmin min_f32 min_num_f32"),
    named<double, least_number>("fmin_x2 min_f64 min_num_f64"),
    named<float, greatest_number>("fmax max_f32 max_num_f32"),
    named<double, greatest_number>("fmax_x2 max_f64 max_num_f64"),
});

}  // namespace

std::optional<Atomic> find_atomic(std::string_view name) {
  const NamedAtomic* found = find_named(atomics, name);
  return found == nullptr ? std::nullopt : std::optional(found->atomic);
}

}  // namespace hipconform::emulator
