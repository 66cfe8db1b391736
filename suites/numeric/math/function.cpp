#include "suites/numeric/math/function.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "suites/numeric/math/families.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::math {
namespace {

using numeric::Exact;
using numeric::FloatFormat;

class FunctionInFormat {
 public:
  FunctionInFormat(const Function& function, std::vector<ValueType> operands, FloatFormat format)
      : true_value_(function.true_value),
        special_cases_(function.special_cases),
        types_(std::move(operands)),
        format_(format) {}

  numeric::Result nearest(const Operands& x) const { return rounded(value_at(reals(x))); }

  Measurement measure(const Operands& operands, Bits actual) const {
    const Reals x = reals(operands);
    const Exact value = value_at(x);
    const Bits nearest = rounded(value).bits;
    const auto all_or_nothing = [&](bool right) {
      return Measurement{right ? 0 : inexcusable, nearest};
    };
    if (value.kind != Exact::Kind::finite) return all_or_nothing(actual == nearest);
    if (value.is_zero() && special_cases_ == SpecialCases::unsigned_limits)
      return all_or_nothing(format_.is_zero(actual));
    const bool far_out_of_range =
        !value.is_zero() && leading_exponent(value) >= format_.max_exponent() + 3;
    if (far_out_of_range || is_special(x, value, nearest)) return all_or_nothing(actual == nearest);
    if (format_.is_nan(actual)) return all_or_nothing(false);
    // An error can be too many ULP for a double, and still be small enough for an absolute bound.
    return {std::min(error_in_ulps(format_, value, actual), std::numeric_limits<double>::max()),
            nearest};
  }

 private:
  Reals reals(const Operands& operands) const {
    Reals x{};
    for (std::size_t k = 0; k < types_.size(); ++k) {
      const ValueType& type = types_[k];
      x.at(k) = type.is_floating()
                    ? to_double(type.float_format(), operands.at(k))
                    : std::bit_cast<double>(
                          convert(type.integer_format(), numeric::binary64, operands.at(k)).bits);
    }
    return x;
  }

  Exact value_at(const Reals& x) const {
    return numeric::true_value([&](mpfr_ptr result) { return true_value_(result, x); });
  }

  numeric::Result rounded(const Exact& value) const {
    return encode(format_, value, numeric::Rounding::nearest_even);
  }

  bool is_special(const Reals& x, const Exact& value, Bits nearest) const {
    if (special_cases_ == SpecialCases::none) return false;
    if (value.is_zero()) return true;
    const bool in_annex_f =
        special_cases_ == SpecialCases::annex_f || special_cases_ == SpecialCases::power;
    const bool at_special_operand =
        std::any_of(x.begin(), x.begin() + std::ssize(types_),
                    [=](double operand) {
                      return !std::isfinite(operand) || (in_annex_f && operand == 0);
                    }) ||
        (special_cases_ == SpecialCases::power && x[0] == 1);
    return at_special_operand && error_in_ulps(format_, value, nearest) == 0;
  }

  TrueValue true_value_;
  SpecialCases special_cases_;
  std::vector<ValueType> types_;
  FloatFormat format_;
};

}  // namespace

const Function& function_named(std::string_view name) {
  static const std::vector<Function> all = [] {
    std::vector<Function> functions;
    for (const auto family : {elementary_functions, functions_of_several_operands,
                              error_and_gamma_functions, bessel_functions}) {
      std::ranges::move(family(), std::back_inserter(functions));
    }
    return functions;
  }();
  const auto found = std::ranges::find(all, name, &Function::name);
  if (found == all.end()) throw std::logic_error("there is no function " + std::string(name));
  return *found;
}

Oracle oracle_for(const Function& function, const ValueType& real, Tolerance tolerance) {
  std::vector<ValueType> operands;
  for (const char kind : function.operands) operands.push_back(kind == 'i' ? type::i32 : real);
  return oracle_for(function, std::move(operands), real, std::move(tolerance));
}

Oracle oracle_for(const Function& function, std::vector<ValueType> operands,
                  const ValueType& result, Tolerance tolerance) {
  const auto exact =
      std::make_shared<const FunctionInFormat>(function, operands, result.float_format());
  const bool estimated = result.bits() == 32 && function.estimator;
  return {Within{
      .nearest = {.name = function.name,
                  .result = result,
                  .operands = std::move(operands),
                  .equivalence = Equivalence::any_nan,
                  .reference = [exact](const Operands& x) { return exact->nearest(x); },
                  .cost = estimated ? function.estimate_seconds : function.mpfr_seconds},
      .measure = [exact](const Operands& x, Bits actual) { return exact->measure(x, actual); },
      .tolerance = std::move(tolerance),
      .measures_every_case = true,
      .estimator = estimated ? function.estimator : nullptr}};
}

}  // namespace hipconform::math
