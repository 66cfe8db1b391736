// The common operations, on several lanes at once. The build compiles this file for each SimdLevel,
// with HC_OPERATIONS naming the function that returns its table.

#include "runner/emulator/operations/operations.hpp"
#include "runner/emulator/operations/simd_step.hpp"

namespace hipconform::emulator {
namespace {

// Moving and reshaping bits.

U splat(In in) { return all(in.wave.scalars[in.step.a] | in.k0()); }
U move(In in) { return in.a(); }
Wide move_wide(In in) { return in.wide(in.step.a); }
U select(In in) { return choose(in.mask, in.b(), in.a()); }
U mask_and_flip(In in) { return (in.a() & in.k0()) ^ in.k1(); }
U shift_up_down(In in) { return in.a() << in.k0() >> in.k1(); }
U shift_up_down_signed(In in) { return as<U>(as<I>(in.a() << in.k0()) >> in.k1()); }
// These two shift a field up by k0, and keep the bits of the destination that k1 names.
U deposit(In in) { return in.a() << in.k0() | (in.old() & in.k1()); }
U narrow(In in) { return narrowed(as<F>(in.a())) << in.k0() | (in.old() & in.k1()); }
U widen(In in) { return as<U>(widened(in.a() >> in.k0())); }

U widen_signalling(In in) {
  const U half = in.a() >> in.k0();
  const U value = as<U>(widened(half));
  return (half & 0x7e00) == 0x7c00 ? value & ~quiet_bit : value;
}

// Integers.

template <class V>
V lesser(V a, V b) {
  return a < b ? a : b;
}

template <class V>
V greater(V a, V b) {
  return a < b ? b : a;
}

Wide product(U a, U b) {
  const Pairs even = even_products(a, b);
  const Pairs odd = even_products(as<U>(as<Pairs>(a) >> 32), as<U>(as<Pairs>(b) >> 32));
  return {as<U>((even & 0xffffffff) | odd << 32), as<U>(even >> 32 | (odd & ~u64{0xffffffff}))};
}

U signs(U value) { return as<U>(as<I>(value) >> 31); }

Wide signed_product(U a, U b) {
  const Wide whole = product(a, b);
  return {whole.low, whole.high - (signs(a) & b) - (signs(b) & a)};
}

Flagged<U> sum(U a, U b, U carry) {
  const U total = a + b + carry;
  return {total, as<I>((a & b) | ((a | b) & ~total)) >> 31};
}

Flagged<Wide> sum(Wide a, Wide b) {
  const auto low = sum(a.low, b.low, U{});
  const auto high = sum(a.high, b.high, as<U>(-low.flag));
  return {{low.value, high.value}, high.flag};
}

// The low word of high:low shifted down by 0 to 31.
U funnel(U high, U low, U count) { return low >> count | high << 1 << (31 - count); }

Wide shifted_up(Wide value, U count) {
  const U within = count & 31;
  const U low = value.low << within;
  const U high = value.high << within | value.low >> 1 >> (31 - within);
  return {(count & 32) == 0 ? low : U{}, (count & 32) == 0 ? high : low};
}

Wide shifted_down(Wide value, U count, U fill) {
  const U low = funnel(value.high, value.low, count & 31);
  const U high = funnel(fill, value.high, count & 31);
  return {(count & 32) == 0 ? low : high, (count & 32) == 0 ? high : fill};
}

U add(In in) { return in.a() + in.b(); }
U subtract(In in) { return in.a() - in.b(); }
U multiply(In in) { return in.a() * in.b(); }
U multiply_high_u32(In in) { return product(in.a(), in.b()).high; }
U multiply_high_i32(In in) { return signed_product(in.a(), in.b()).high; }
U bits_and(In in) { return in.a() & in.b(); }
U bits_or(In in) { return in.a() | in.b(); }
U bits_xor(In in) { return in.a() ^ in.b(); }
U bits_xnor(In in) { return ~(in.a() ^ in.b()); }
U bits_not(In in) { return ~in.a(); }
U bits_insert(In in) { return (in.a() & in.b()) | (~in.a() & in.c()); }

// Bit 4a + 2b + c of k0 is the result for the operands' bits a, b and c.
U truth_table(In in) {
  const auto pick = [](U bits, U if_set, U if_clear) {
    return (bits & if_set) | (~bits & if_clear);
  };
  const auto by_c = [&](unsigned entry) {
    return pick(in.c(), all(-(in.k0() >> (entry + 1) & 1)), all(-(in.k0() >> entry & 1)));
  };
  return pick(in.a(), pick(in.b(), by_c(6), by_c(4)), pick(in.b(), by_c(2), by_c(0)));
}

U shift_up(In in) { return in.a() << (in.b() & 31); }
U shift_down(In in) { return in.a() >> (in.b() & 31); }
U shift_down_signed(In in) { return as<U>(as<I>(in.a()) >> as<I>(in.b() & 31)); }
U align_bit(In in) { return funnel(in.a(), in.b(), in.c() & 31); }
U field_u32(In in) { return shift_down(in) & ((all(1) << (in.c() & 31)) - 1); }

U field_i32(In in) {
  const U above = all(1) << (in.c() & 31);
  return ((shift_down_signed(in) & (above - 1)) ^ above >> 1) - (above >> 1);
}

template <class V>
U minimum(In in) {
  return as<U>(lesser(as<V>(in.a()), as<V>(in.b())));
}

template <class V>
U maximum(In in) {
  return as<U>(greater(as<V>(in.a()), as<V>(in.b())));
}

template <class V>
U median(In in) {
  return as<U>(greater(as<V>(minimum<V>(in)), lesser(as<V>(maximum<V>(in)), as<V>(in.c()))));
}

U saturate(In in) {
  return as<U>(lesser(greater(as<I>(in.a()), as<I>(all(in.k0()))), as<I>(all(in.k1()))));
}

// Each byte of c picks a byte of a:b, the sign of one of its four halves, 0x00 or 0xff.
U permute_bytes(In in) {
  U result{};
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const U selector = in.c() >> shift & 0xff;
    const U index = selector < 8 ? selector : selector * 2 + 1;
    const U byte = ((index & 4) == 0 ? in.b() : in.a()) >> (index & 3) * 8;
    const U fixed = selector == 12 ? U{} : all(0xff);
    const U picked = selector < 8 ? byte : signs(byte << 24);
    result |= ((selector < 12 ? picked : fixed) & 0xff) << shift;
  }
  return result;
}

Flagged<U> add_carry(In in) { return sum(in.a(), in.b(), choose(in.mask, all(1), U{})); }

Flagged<U> subtract_borrow(In in) {
  const auto total = sum(in.a(), ~in.b(), choose(in.mask, U{}, all(1)));
  return {total.value, ~total.flag};
}

Flagged<Wide> mad_u64(In in) { return sum(product(in.a(), in.b()), in.wide(in.step.c)); }

// The flag is bit 64 of the exact sum.
Flagged<Wide> mad_i64(In in) {
  const Wide whole = signed_product(in.a(), in.b());
  const Wide addend = in.wide(in.step.c);
  const auto total = sum(whole, addend);
  return {total.value, total.flag ^ as<I>(signs(whole.high ^ addend.high))};
}

Wide shift_up_b64(In in) { return shifted_up(in.wide(in.step.a), in.b()); }
Wide shift_down_b64(In in) { return shifted_down(in.wide(in.step.a), in.b(), U{}); }

Wide shift_down_i64(In in) {
  const Wide value = in.wide(in.step.a);
  return shifted_down(value, in.b(), signs(value.high));
}

Wide shift_add_u64(In in) {
  return sum(shifted_up(in.wide(in.step.a), in.b() & 7), in.wide(in.step.c)).value;
}

// Comparisons. k0 holds the relations that count as true.

I wanted(In in, u32 relation) { return as<I>(all((in.k0() & relation) != 0 ? ~0U : 0)); }

I relate(In in, I less, I more, I otherwise) {
  const I unless_less = more ? wanted(in, relation::greater) : otherwise;
  return less ? wanted(in, relation::less) : unless_less;
}

template <class V>
I compare_words(In in, U a, U b, I otherwise) {
  return relate(in, as<V>(a) < as<V>(b), as<V>(a) > as<V>(b), otherwise);
}

template <class V>
I compare(In in) {
  return compare_words<V>(in, in.a(), in.b(), wanted(in, relation::equal));
}

template <class V>
I compare_wide(In in) {
  return compare_words<V>(in, in.at(in.step.a + 1), in.at(in.step.b + 1), compare<U>(in));
}

I compare_f32(In in) {
  const I same = as<F>(in.a()) == as<F>(in.b());
  return compare_words<F>(in, in.a(), in.b(),
                          same ? wanted(in, relation::equal) : wanted(in, relation::unordered));
}

// `value` has its sign in bit 31. The classes run from the NaNs through -inf up to +inf.
I is_in_class(U value, unsigned exponent_bits, U classes) {
  const u32 least_normal = sign_bit >> exponent_bits;
  const u32 endless = sign_bit - least_normal;
  const U magnitude = value & ~sign_bit;
  const U rank = as<U>(-(magnitude != 0) - (magnitude >= least_normal) - (magnitude == endless));
  const U number = as<I>(value) < 0 ? 5 - rank : 6 + rank;
  const U nan = magnitude >> (30 - exponent_bits) & 1;
  return (classes >> (magnitude > endless ? nan : number) & 1) != 0;
}

I class_f16(In in) { return is_in_class(in.a() << 16, 5, in.b()); }
I class_f32(In in) { return is_in_class(in.a(), 8, in.b()); }
I class_f64(In in) {
  return is_in_class(in.at(in.step.a + 1) | lesser(in.a(), all(1)), 11, in.b());
}

// Floats. An invalid operation gives the negative quiet NaN, as it does on the host.

I is_nan(U value) { return (value & ~sign_bit) > infinity; }
U or_nan(U operand, U result) { return is_nan(operand) ? operand | quiet_bit : result; }
U first_nan_or(In in, U result) { return or_nan(in.a(), or_nan(in.b(), result)); }

U add_f32(In in) { return first_nan_or(in, as<U>(as<F>(in.a()) + as<F>(in.b()))); }
U subtract_f32(In in) { return first_nan_or(in, as<U>(as<F>(in.a()) - as<F>(in.b()))); }
U multiply_f32(In in) { return first_nan_or(in, as<U>(as<F>(in.a()) * as<F>(in.b()))); }

// 0 * inf outranks a NaN addend.
U fma_nan_or(In in, U result) {
  const U product = as<U>(as<F>(in.a()) * as<F>(in.b()));
  return first_nan_or(in, or_nan(product, or_nan(in.c(), result)));
}

U fma_f32(In in) {
  return fma_nan_or(in, as<U>(fused(as<F>(in.a()), as<F>(in.b()), as<F>(in.c()))));
}

// The operands are halves, so their product is exact. The sum is rounded to odd, which makes the
// narrowing that follows its only rounding. Two roundings in one direction do no harm.
U fma_f16(In in) {
  const F product = as<F>(in.a()) * as<F>(in.b());
  const F addend = as<F>(in.c());
  const F total = product + addend;
  const U bits = as<U>(total);
  if ((in.wave.mode & mode::wide_rounding) != 0) return fma_nan_or(in, bits);
  const F addend_part = total - product;
  const F error = (product - (total - addend_part)) + (addend - addend_part);
  const U odd = (bits + signs(bits ^ as<U>(error))) | 1;
  const I is_inexact = (error < 0) | (error > 0);
  return fma_nan_or(in, is_inexact ? odd : bits);
}

// A subnormal compares equal to zero while MODE flushes it.
U flushed(U value) { return as<F>(value) == 0 ? value & sign_bit : value; }
I rank_of(U value) { return as<I>(value ^ signs(value) >> 1); }
I is_signalling(U value) { return is_nan(value) & ((value & quiet_bit) == 0); }

// -0 is below +0, and any NaN loses to a number.
template <bool Greatest>
U extreme_number(In in) {
  const U a = flushed(in.a());
  const U b = flushed(in.b());
  const I take_b = Greatest ? rank_of(b) > rank_of(a) : rank_of(b) < rank_of(a);
  const U number = (is_nan(a) | take_b) != 0 ? b : a;
  return is_nan(b) ? or_nan(a, a) : number;
}

template <bool Greatest>
U extreme_unless_signalling(In in) {
  const U rest = is_signalling(in.b()) ? in.b() | quiet_bit : extreme_number<Greatest>(in);
  return is_signalling(in.a()) ? in.a() | quiet_bit : rest;
}

template <bool Greatest>
U extreme_unless_nan(In in) {
  return first_nan_or(in, extreme_number<Greatest>(in));
}

U clamp_f32(In in) {
  const F value = as<F>(in.a());
  return as<U>(value > 0 ? lesser(value, F{} + 1) : F{});
}

U f32_from_i32(In in) { return as<U>(__builtin_convertvector(as<I>(in.a()), F)); }

U f32_from_u32(In in) {
  const F high = __builtin_convertvector(as<I>(in.a() >> 16), F);
  return as<U>(high * 65536 + __builtin_convertvector(as<I>(in.a() & 0xffff), F));
}

U i32_from_f32(In in) {
  const F value = as<F>(in.a());
  const I fits = (in.a() & ~sign_bit) < 0x4f000000;
  const U beyond = is_nan(in.a()) ? U{} : signs(in.a()) ^ ~sign_bit;
  return fits ? as<U>(__builtin_convertvector(fits ? value : F{}, I)) : beyond;
}

U u32_from_f32(In in) {
  const F value = as<F>(in.a());
  const I fits = (value > 0) & (value < 0x1p32F);
  const I is_large = value >= 0x1p31F;
  const F wrapped = is_large ? value - 0x1p32F : value;
  const F reduced = fits ? wrapped : F{};
  return value >= 0x1p32F ? ~U{} : as<U>(__builtin_convertvector(reduced, I));
}

constexpr auto operations = std::to_array<Operation>({
    {"splat", simd<splat>},
    {"move", simd<move>},
    {"move_b64", simd<move_wide>},
    {"select", simd<select>},
    {"mask_and_flip", simd<mask_and_flip>},
    {"shift_up_down", simd<shift_up_down>},
    {"shift_up_down_signed", simd<shift_up_down_signed>},
    {"deposit", simd<deposit>},
    {"narrow", simd<narrow>},
    {"widen", simd<widen>},
    {"widen_signalling", simd<widen_signalling>},
    {"add", simd<add>},
    {"sub", simd<subtract>},
    {"mul", simd<multiply>},
    {"mul_hi_u32", simd<multiply_high_u32>},
    {"mul_hi_i32", simd<multiply_high_i32>},
    {"and", simd<bits_and>},
    {"or", simd<bits_or>},
    {"xor", simd<bits_xor>},
    {"xnor", simd<bits_xnor>},
    {"not", simd<bits_not>},
    {"bfi", simd<bits_insert>},
    {"truth_table", simd<truth_table>},
    {"shl", simd<shift_up>},
    {"shr", simd<shift_down>},
    {"sar", simd<shift_down_signed>},
    {"align_bit", simd<align_bit>},
    {"bfe_u32", simd<field_u32>},
    {"bfe_i32", simd<field_i32>},
    {"min_u32", simd<minimum<U>>},
    {"min_i32", simd<minimum<I>>},
    {"max_u32", simd<maximum<U>>},
    {"max_i32", simd<maximum<I>>},
    {"med_u32", simd<median<U>>},
    {"med_i32", simd<median<I>>},
    {"saturate", simd<saturate>},
    {"permute_bytes", simd<permute_bytes>},
    {"add_carry", simd<add_carry>},
    {"sub_borrow", simd<subtract_borrow>},
    {"mad_u64", simd<mad_u64>},
    {"mad_i64", simd<mad_i64>},
    {"shl_b64", simd<shift_up_b64>},
    {"shr_b64", simd<shift_down_b64>},
    {"sar_b64", simd<shift_down_i64>},
    {"shl_add_u64", simd<shift_add_u64>},
    {"compare_u32", simd<compare<U>>},
    {"compare_i32", simd<compare<I>>},
    {"compare_u64", simd<compare_wide<U>>},
    {"compare_i64", simd<compare_wide<I>>},
    {"compare_f32", simd<compare_f32>},
    {"class_f16", simd<class_f16>},
    {"class_f32", simd<class_f32>},
    {"class_f64", simd<class_f64>},
    {"add_f32", simd<add_f32>},
    {"sub_f32", simd<subtract_f32>},
    {"mul_f32", simd<multiply_f32>},
    {"fma_f32", simd<fma_f32>},
    {"fma_f16", simd<fma_f16>},
    {"min_f32", simd<extreme_unless_signalling<false>>},
    {"max_f32", simd<extreme_unless_signalling<true>>},
    {"min_num_f32", simd<extreme_number<false>>},
    {"max_num_f32", simd<extreme_number<true>>},
    {"minimum_f32", simd<extreme_unless_nan<false>>},
    {"maximum_f32", simd<extreme_unless_nan<true>>},
    {"clamp_f32", simd<clamp_f32>},
    {"f32_from_i32", simd<f32_from_i32>},
    {"f32_from_u32", simd<f32_from_u32>},
    {"i32_from_f32", simd<i32_from_f32>},
    {"u32_from_f32", simd<u32_from_f32>},
});

}  // namespace

std::span<const Operation> HC_OPERATIONS() { return operations; }

}  // namespace hipconform::emulator
