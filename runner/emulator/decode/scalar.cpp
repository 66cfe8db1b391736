// The scalar ALU's integer instructions. Its floats are in vector.cpp.

#include <algorithm>
#include <functional>
#include <string>
#include <type_traits>

#include "runner/emulator/decode/emitter.hpp"
#include "runner/emulator/operations/bits.hpp"

namespace hipconform::emulator {
namespace {

// What an instruction does to SCC, unless its function takes SCC as a parameter.
enum class Scc { kept, nonzero };

template <class T>
T read(const Wave& wave, unsigned index, u64 constant) {
  return static_cast<T>((sizeof(T) == 8 ? wave.pair(index) : wave.scalars[index]) | constant);
}

template <class Function>
struct Signature;

template <class R, class A>
struct Signature<R (*)(A)> {
  static constexpr std::array<unsigned, 3> words = {sizeof(R) / 4, sizeof(A) / 4, 0};
  static R call(R (*function)(A), Wave& wave, const Step& step) {
    return function(read<A>(wave, step.a, step.k0));
  }
};

template <class R, class A, class B, class... Flag>
struct Signature<R (*)(A, B, Flag&...)> {
  static constexpr std::array<unsigned, 3> words = {sizeof(R) / 4, sizeof(A) / 4, sizeof(B) / 4};
  static R call(R (*function)(A, B, Flag&...), Wave& wave, const Step& step) {
    return function(read<A>(wave, step.a, step.k0), read<B>(wave, step.b, step.k1),
                    static_cast<Flag&>(wave.scalars[scalar::scc])...);
  }
};

// A function that returns bool sets SCC and no register.
template <auto Function, Scc Effect>
const Step* compute(Wave& wave, const Step* step) {
  const auto result = Signature<decltype(Function)>::call(Function, wave, *step);
  if constexpr (sizeof(result) == 8) wave.set_pair(step->d, result);
  if constexpr (sizeof(result) == 4) wave.scalars[step->d] = result;
  if constexpr (sizeof(result) == 1 || Effect == Scc::nonzero) wave.scalars[scalar::scc] = !!result;
  return wave.proceed(step);
}

// Where the two operands come from.
enum class Shape {
  plain,
  then_result,       // The written one, then the old result.
  signed_short,      // A 16-bit constant is last,
  unsigned_short,    // extended as these say.
  result_and_short,  // The old result, then a signed 16-bit constant.
};

struct ScalarForm {
  std::string_view names;  // Without "s_".
  Handler handler;
  std::array<unsigned, 3> words;  // Of the result and the operands; 0 if there is none.
  Shape shape;
};

template <auto Function, Scc Effect = Scc::kept>
constexpr ScalarForm form(std::string_view names, Shape shape = Shape::plain) {
  return {names, compute<Function, Effect>, Signature<decltype(Function)>::words, shape};
}

template <auto Function>
constexpr ScalarForm tested(std::string_view names) {
  return form<Function, Scc::nonzero>(names);
}

template <class T>
constexpr u32 last_bit = 8 * sizeof(T) - 1;

// clang-format off
template <class T> T same(T a) { return a; }
template <class T> T bits_not(T a) { return ~a; }
template <class T> T bits_and(T a, T b) { return a & b; }
template <class T> T bits_or(T a, T b) { return a | b; }
template <class T> T bits_xor(T a, T b) { return a ^ b; }
template <class T> T bits_nand(T a, T b) { return ~(a & b); }
template <class T> T bits_nor(T a, T b) { return ~(a | b); }
template <class T> T bits_xnor(T a, T b) { return ~(a ^ b); }
template <class T> T and_not(T a, T b) { return a & ~b; }
template <class T> T or_not(T a, T b) { return a | ~b; }
template <class T> T not_and(T a, T b) { return ~a & b; }
template <class T> T not_or(T a, T b) { return ~a | b; }
template <class T> T plus(T a, T b) { return a + b; }
template <class T> T minus(T a, T b) { return a - b; }
template <class T> T times(T a, T b) { return a * b; }
template <class T> T shift_up(T a, u32 b) { return a << (b & last_bit<T>); }
template <class T> T shift_down(T a, u32 b) { return a >> (b & last_bit<T>); }
template <class T> T select(T a, T b, u32& scc) { return scc ? a : b; }
template <class T> T set_bit(u32 bit, T a) { return a | shift_up<T>(1, bit); }
template <class T> T clear_bit(u32 bit, T a) { return a & ~shift_up<T>(1, bit); }
template <class T> bool has_bit(T a, u32 bit) { return (shift_down(a, bit) & 1) != 0; }
template <class T> bool lacks_bit(T a, u32 bit) { return !has_bit(a, bit); }
template <class T> u32 ones(T a) { return std::popcount(a); }
template <class T> u32 zeros(T a) { return ones<T>(~a); }
template <class T> u32 first_zero(T a) { return trailing_zeros<T>(~a); }
template <class T> T least(T a, T b, u32& scc) { scc = a < b; return std::min(a, b); }
template <class T> T greatest(T a, T b, u32& scc) { scc = a > b; return std::max(a, b); }
template <class T, class Relation> bool holds(T a, T b) { return Relation{}(a, b); }
template <unsigned Width> u32 extend(u32 a) { return static_cast<u32>(sign_extended(a, Width)); }
// clang-format on

u32 magnitude(u32 a) { return static_cast<i32>(a) < 0 ? -a : a; }
u32 distance(u32 a, u32 b) { return magnitude(a - b); }

u32 with_carry(u64 exact, u32& scc) {
  scc = exact >> 32 != 0;
  return static_cast<u32>(exact);
}

u32 add_u32(u32 a, u32 b, u32& scc) { return with_carry(u64{a} + b, scc); }
u32 sub_u32(u32 a, u32 b, u32& scc) { return with_carry(u64{a} - b, scc); }
u32 add_carry(u32 a, u32 b, u32& scc) { return with_carry(u64{a} + b + scc, scc); }
u32 sub_borrow(u32 a, u32 b, u32& scc) { return with_carry(u64{a} - b - scc, scc); }

template <unsigned Count>
u32 shift_add(u32 a, u32 b, u32& scc) {
  return with_carry((u64{a} << Count) + b, scc);
}

template <class Operator>
u32 with_overflow(i32 a, i32 b, u32& scc) {
  const i64 exact = Operator{}(i64{a}, b);
  scc = exact != static_cast<i32>(exact);
  return static_cast<u32>(exact);
}

template <class Wide, class T>
u32 high_product(T a, T b) {
  return bit_field(Wide{a} * b, 32, 32);
}

template <class T>
T extract(T a, u32 place) {
  const unsigned width = std::min(bit_field(place, 16, 7), 64U);
  const u64 field = static_cast<u64>(shift_down(a, place)) & low_bits(width);
  return static_cast<T>(std::is_signed_v<T> && width > 0 ? sign_extended(field, width) : field);
}

template <unsigned First, unsigned Second>
u32 pack(u32 a, u32 b) {
  return bit_field(a, First, 16) | bit_field(b, Second, 16) << 16;
}

constexpr auto forms = std::to_array<ScalarForm>({
    form<same<u32>>("mov_b32"),
    form<same<u64>>("mov_b64"),
    form<same<u32>>("movk_i32", Shape::signed_short),
    form<select<u32>>("cselect_b32"),
    form<select<u64>>("cselect_b64"),
    form<select<u32>>("cmov_b32", Shape::then_result),
    form<select<u64>>("cmov_b64", Shape::then_result),
    form<add_u32>("add_u32 add_co_u32"),
    form<sub_u32>("sub_u32 sub_co_u32"),
    form<add_carry>("addc_u32 add_co_ci_u32"),
    form<sub_borrow>("subb_u32 sub_co_ci_u32"),
    form<with_overflow<std::plus<>>>("add_i32 add_co_i32"),
    form<with_overflow<std::minus<>>>("sub_i32 sub_co_i32"),
    form<with_overflow<std::plus<>>>("addk_i32 addk_co_i32", Shape::result_and_short),
    form<shift_add<1>>("lshl1_add_u32"),
    form<shift_add<2>>("lshl2_add_u32"),
    form<shift_add<3>>("lshl3_add_u32"),
    form<shift_add<4>>("lshl4_add_u32"),
    form<plus<u64>>("add_nc_u64"),
    form<minus<u64>>("sub_nc_u64"),
    form<times<u32>>("mul_i32"),
    form<times<u32>>("mulk_i32", Shape::result_and_short),
    form<times<u64>>("mul_u64"),
    form<high_product<u64, u32>>("mul_hi_u32"),
    form<high_product<i64, i32>>("mul_hi_i32"),
    form<least<u32>>("min_u32"),
    form<least<i32>>("min_i32"),
    form<greatest<u32>>("max_u32"),
    form<greatest<i32>>("max_i32"),
    tested<magnitude>("abs_i32"),
    tested<distance>("absdiff_i32"),
    tested<bits_not<u32>>("not_b32"),
    tested<bits_not<u64>>("not_b64"),
    tested<bits_and<u32>>("and_b32"),
    tested<bits_and<u64>>("and_b64"),
    tested<bits_or<u32>>("or_b32"),
    tested<bits_or<u64>>("or_b64"),
    tested<bits_xor<u32>>("xor_b32"),
    tested<bits_xor<u64>>("xor_b64"),
    tested<bits_nand<u32>>("nand_b32"),
    tested<bits_nand<u64>>("nand_b64"),
    tested<bits_nor<u32>>("nor_b32"),
    tested<bits_nor<u64>>("nor_b64"),
    tested<bits_xnor<u32>>("xnor_b32"),
    tested<bits_xnor<u64>>("xnor_b64"),
    tested<and_not<u32>>("andn2_b32 and_not1_b32"),
    tested<and_not<u64>>("andn2_b64 and_not1_b64"),
    tested<or_not<u32>>("orn2_b32 or_not1_b32"),
    tested<or_not<u64>>("orn2_b64 or_not1_b64"),
    // These four exist only with "_saveexec" in their names.
    tested<not_and<u32>>("andn1_b32 and_not0_b32"),
    tested<not_and<u64>>("andn1_b64 and_not0_b64"),
    tested<not_or<u32>>("orn1_b32 or_not0_b32"),
    tested<not_or<u64>>("orn1_b64 or_not0_b64"),
    tested<shift_up<u32>>("lshl_b32"),
    tested<shift_up<u64>>("lshl_b64"),
    tested<shift_down<u32>>("lshr_b32"),
    tested<shift_down<u64>>("lshr_b64"),
    tested<shift_down<i32>>("ashr_i32"),
    tested<shift_down<i64>>("ashr_i64"),
    tested<extract<u32>>("bfe_u32"),
    tested<extract<i32>>("bfe_i32"),
    tested<extract<u64>>("bfe_u64"),
    tested<extract<i64>>("bfe_i64"),
    tested<ones<u32>>("bcnt1_i32_b32"),
    tested<ones<u64>>("bcnt1_i32_b64"),
    tested<zeros<u32>>("bcnt0_i32_b32"),
    tested<zeros<u64>>("bcnt0_i32_b64"),
    form<field_mask<u32>>("bfm_b32"),
    form<field_mask<u64>>("bfm_b64"),
    form<reversed_bits<u32>>("brev_b32"),
    form<reversed_bits<u64>>("brev_b64"),
    form<trailing_zeros<u32>>("ff1_i32_b32 ctz_i32_b32"),
    form<trailing_zeros<u64>>("ff1_i32_b64 ctz_i32_b64"),
    form<first_zero<u32>>("ff0_i32_b32"),
    form<first_zero<u64>>("ff0_i32_b64"),
    form<leading_zeros<u32>>("flbit_i32_b32 clz_i32_u32"),
    form<leading_zeros<u64>>("flbit_i32_b64 clz_i32_u64"),
    form<leading_sign_bits<u32>>("flbit_i32 cls_i32"),
    form<leading_sign_bits<u64>>("flbit_i32_i64 cls_i32_i64"),
    form<extend<8>>("sext_i32_i8"),
    form<extend<16>>("sext_i32_i16"),
    form<set_bit<u32>>("bitset1_b32", Shape::then_result),
    form<set_bit<u64>>("bitset1_b64", Shape::then_result),
    form<clear_bit<u32>>("bitset0_b32", Shape::then_result),
    form<clear_bit<u64>>("bitset0_b64", Shape::then_result),
    form<pack<0, 0>>("pack_ll_b32_b16"),
    form<pack<0, 16>>("pack_lh_b32_b16"),
    form<pack<16, 0>>("pack_hl_b32_b16"),
    form<pack<16, 16>>("pack_hh_b32_b16"),
    form<has_bit<u32>>("bitcmp1_b32"),
    form<has_bit<u64>>("bitcmp1_b64"),
    form<lacks_bit<u32>>("bitcmp0_b32"),
    form<lacks_bit<u64>>("bitcmp0_b64"),
    // Each 32-bit comparison also has a "cmpk" form.
    form<holds<u32, std::equal_to<>>>("cmp_eq_u32 cmp_eq_i32"),
    form<holds<u32, std::not_equal_to<>>>("cmp_lg_u32 cmp_lg_i32"),
    form<holds<u64, std::equal_to<>>>("cmp_eq_u64"),
    form<holds<u64, std::not_equal_to<>>>("cmp_lg_u64"),
    form<holds<u32, std::less<>>>("cmp_lt_u32"),
    form<holds<i32, std::less<>>>("cmp_lt_i32"),
    form<holds<u32, std::less_equal<>>>("cmp_le_u32"),
    form<holds<i32, std::less_equal<>>>("cmp_le_i32"),
    form<holds<u32, std::greater<>>>("cmp_gt_u32"),
    form<holds<i32, std::greater<>>>("cmp_gt_i32"),
    form<holds<u32, std::greater_equal<>>>("cmp_ge_u32"),
    form<holds<i32, std::greater_equal<>>>("cmp_ge_i32"),
});

void emit_form(Emitter& out, const ScalarForm& found, u16 result, ScalarSource a, ScalarSource b) {
  out.emit(found.handler,
           {.d = result, .a = a.index, .b = b.index, .k0 = a.constant, .k1 = b.constant});
}

void translate_plain(Emitter& out, Instruction& instruction, const ScalarForm& found, Shape shape) {
  const auto [result_words, first_words, second_words] = found.words;
  const u16 result =
      result_words == 0 ? scalar::sink : scalar_result(instruction.take_operand(), result_words);
  ScalarSource first{result};
  ScalarSource second{result};
  if (shape != Shape::result_and_short)
    first = scalar_source(instruction.take_operand(), first_words);
  if (second_words != 0 && shape != Shape::then_result) {
    second = scalar_source(instruction.take_operand(), second_words);
  }
  u64& last = (second_words == 0 ? first : second).constant;
  if (shape == Shape::unsigned_short) last &= 0xffff;
  if (shape == Shape::signed_short || shape == Shape::result_and_short) {
    last = extend<16>(static_cast<u32>(last));
  }
  emit_form(out, found, result, first, second);
}

// The result is the old EXEC, which becomes the operation of the source and itself.
void translate_saving_exec(Emitter& out, Instruction& instruction, const ScalarForm& found) {
  const unsigned words = found.words[0];
  const u16 result = scalar_result(instruction.take_operand(), words);
  emit_scalar_move(out, scalar::saved_exec, {scalar::exec}, words);
  emit_form(out, found, scalar::exec, scalar_source(instruction.take_operand(), words),
            {scalar::exec});
  emit_scalar_move(out, result, {scalar::saved_exec}, words);
}

bool erase_part(std::string& text, std::string_view part) {
  const std::size_t at = text.find(part);
  if (at != std::string::npos) text.erase(at, part.size());
  return at != std::string::npos;
}

}  // namespace

void emit_scalar_move(Emitter& out, u16 to, ScalarSource from, unsigned words) {
  out.emit(words == 1 ? compute<same<u32>, Scc::kept> : compute<same<u64>, Scc::kept>,
           {.d = to, .a = from.index, .k0 = from.constant});
}

bool translate_scalar(Emitter& out, Instruction& instruction) {
  if (!instruction.mnemonic().starts_with("s_")) return false;
  std::string name(instruction.mnemonic().substr(2));
  const bool saves_exec = erase_part(name, "_saveexec");
  const bool compares_short = name.starts_with("cmpk_") && erase_part(name, "k");
  const ScalarForm* found = find_named(forms, name);
  if (found == nullptr) return false;
  const Shape short_shape = name.ends_with("u32") ? Shape::unsigned_short : Shape::signed_short;
  if (saves_exec) {
    translate_saving_exec(out, instruction, *found);
  } else {
    translate_plain(out, instruction, *found, compares_short ? short_shape : found->shape);
  }
  return true;
}

}  // namespace hipconform::emulator
