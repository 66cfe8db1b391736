// Operations that the ISA specifies only to an accuracy. With no ULP bias each gives the nearest
// value; with one, the least or greatest magnitude within that accuracy. Exact results stay exact.

#include <algorithm>
#include <numbers>

#include "runner/emulator/operations/floats.hpp"
#include "runner/emulator/operations/per_lane.hpp"

namespace hipconform::emulator {
namespace {

struct Accuracy {
  int digits;
  int least_exponent;
  double overflow;
  double ulps;
};

constexpr Accuracy half_accuracy{11, -14, 0x1p16, 0.51};
constexpr Accuracy single_accuracy{24, -126, 0x1p128, 1.0};
constexpr double double_error = 0x1p29;  // In ULPs.

int last_place(double value, const Accuracy& accuracy) {
  return std::max(biased_exponent(value) - 1023, accuracy.least_exponent) - accuracy.digits + 1;
}

float rounded(double exact, const Accuracy& accuracy, int ulp_bias) {
  if (!std::isfinite(exact))
    return std::isnan(exact) ? invalid_result<float> : static_cast<float>(exact);
  const int place = last_place(exact, accuracy);
  const double units = std::abs(exact) * power_of_two(-place);
  const auto nearest = [](double value) { return value + 0x1p52 - 0x1p52; };
  const double reach = units == nearest(units) ? 0 : ulp_bias * (accuracy.ulps - 0.5);
  const double magnitude = nearest(std::max(units + reach, 0.0)) * power_of_two(place);
  const float result = magnitude < accuracy.overflow ? static_cast<float>(magnitude)
                                                     : std::numeric_limits<float>::infinity();
  return std::signbit(exact) ? -result : result;
}

double reciprocal(double x) { return 1 / x; }
double root(double x) { return x < 0 ? invalid_result<double> : std::sqrt(x); }
double reciprocal_root(double x) { return 1 / root(x); }
double exponential(double x) { return std::exp2(x); }
double logarithm(double x) { return std::log2(x); }

// These two take turns, not radians. The reduction is exact, so that zeros are.
double sine(double turns) {
  const double rest = std::remainder(turns, 1.0);
  const double folded = std::abs(rest) > 0.25 ? std::copysign(0.5, rest) - rest : rest;
  return std::sin(2 * std::numbers::pi * folded);
}

double cosine(double turns) { return sine(0.25 - std::abs(std::remainder(turns, 1.0))); }

template <double (*Exact)(double)>
float in_half(Lane& lane, float x) {
  return or_nan(x, rounded(Exact(x), half_accuracy, lane.wave.ulp_bias));
}

// Subnormals are flushed whatever MODE says.
template <double (*Exact)(double)>
float in_single(Lane& lane, float x) {
  return or_nan(x, flushed(rounded(Exact(flushed(x)), single_accuracy, lane.wave.ulp_bias)));
}

template <double (*Exact)(double)>
double in_double(Lane& lane, double x) {
  const double result = Exact(x);
  const bool is_short = (std::bit_cast<u64>(result) & low_bits(29)) == 0;
  if (lane.wave.ulp_bias == 0 || is_short || !std::isnormal(result)) return or_nan(x, result);
  // Two units are left for the roundings above.
  const double error = std::ldexp(double_error - 2, std::ilogb(result) - 52);
  return result + lane.wave.ulp_bias * std::copysign(error, result);
}

// The reading of v_fma_mixlo_f16 that rounds once: the narrowing that follows is that rounding.
float fma_for_half(float a, float b, float c) {
  const auto sum = fma_to_odd<double>(a, b, c);
  if (!std::isfinite(sum)) return or_nan(a, or_nan(b, static_cast<float>(sum)));
  const u64 bits = std::bit_cast<u64>(sum);
  const u64 dropped = bits & low_bits(29);
  return static_cast<float>(std::bit_cast<double>((bits ^ dropped) | u64{dropped != 0} << 29));
}

double half_value(u32 bits, bool flushes) {
  const int exponent = static_cast<int>(bit_field(bits, 10, 5));
  const u32 fraction = bit_field(bits, 0, 10);
  double magnitude = (1024 + fraction) * power_of_two(exponent - 25);
  if (exponent == 0) magnitude = flushes ? 0 : fraction * 0x1p-24;
  if (exponent == 31) {
    magnitude = fraction == 0 ? std::numeric_limits<double>::infinity() : invalid_result<double>;
  }
  return bit_field(bits, 15, 1) ? -magnitude : magnitude;
}

// Hardware aligns the three terms and truncates them, so the bias is one ULP of the largest.
// k0 says whether subnormal halves count as zero.
float dot_product(Lane& lane, u32 a, u32 b, float addend) {
  const bool flushes = lane.step.k0 != 0;
  const double low = half_value(a, flushes) * half_value(b, flushes);
  const double high = half_value(a >> 16, flushes) * half_value(b >> 16, flushes);
  const double third = flushed(addend);
  // The two largest terms go first, so that a small one survives if they cancel.
  std::array<double, 3> terms = {low, high, third};
  if (std::abs(terms[0]) < std::abs(terms[2])) std::swap(terms[0], terms[2]);
  if (std::abs(terms[1]) < std::abs(terms[2])) std::swap(terms[1], terms[2]);
  double sum = terms[0] + terms[1] + terms[2];
  const double largest = std::max(std::abs(terms[0]), std::abs(terms[1]));
  if (lane.wave.ulp_bias != 0 && std::isfinite(sum) && largest != 0) {
    const double error = lane.wave.ulp_bias * power_of_two(last_place(largest, single_accuracy));
    sum = std::copysign(std::max(std::abs(sum) + error, 0.0), sum);
  }
  return flushed(rounded(sum, single_accuracy, 0));
}

constexpr auto operations = std::to_array<Operation>({
    {"rcp_f16", per_lane<in_half<reciprocal>>},
    {"rsq_f16", per_lane<in_half<reciprocal_root>>},
    {"sqrt_f16", per_lane<in_half<root>>},
    {"exp_f16", per_lane<in_half<exponential>>},
    {"log_f16", per_lane<in_half<logarithm>>},
    {"sin_f16", per_lane<in_half<sine>>},
    {"cos_f16", per_lane<in_half<cosine>>},
    {"rcp_f32", per_lane<in_single<reciprocal>>},
    {"rsq_f32", per_lane<in_single<reciprocal_root>>},
    {"sqrt_f32", per_lane<in_single<root>>},
    {"exp_f32", per_lane<in_single<exponential>>},
    {"log_f32", per_lane<in_single<logarithm>>},
    {"sin_f32", per_lane<in_single<sine>>},
    {"cos_f32", per_lane<in_single<cosine>>},
    {"rcp_f64", per_lane<in_double<reciprocal>>},
    {"rsq_f64", per_lane<in_double<reciprocal_root>>},
    {"sqrt_f64", per_lane<in_double<root>>},
    {"fma_for_half", per_lane<fma_for_half>},
    {"dot2_f32_f16", per_lane<dot_product>},
});

}  // namespace

std::span<const Operation> approximate_lane_operations() { return operations; }

}  // namespace hipconform::emulator
