#include "suites/numeric/expression/formula.hpp"

#include <algorithm>

#include "suites/numeric/expression/real_functions.hpp"
#include "suites/numeric/expression/text.hpp"
#include "suites/numeric/math/precise.hpp"

namespace hipconform::expression {
namespace {

using math::Precise;

constexpr mpfr_prec_t first_precision = 128;
constexpr mpfr_exp_t bits_that_must_agree = 80;

// A formula's value with every step rounded to one precision.
class Evaluation {
 public:
  Evaluation(const math::Reals& operands, mpfr_prec_t precision)
      : operands_(operands), precision_(precision) {}

  bool is_exact() const { return is_exact_; }

  void evaluate(const Node& node, mpfr_ptr out) {
    const int rounding_direction = last_step(node, out);
    is_exact_ &= rounding_direction == 0;
  }

 private:
  static constexpr mpfr_rnd_t nearest = MPFR_RNDN;

  // As MPFR's functions do, these give 0 if they did not round.
  int last_step(const Node& node, mpfr_ptr out) {
    if (node.kind == Kind::operand) return mpfr_set_d(out, operands_.at(node.value), nearest);
    if (node.kind == Kind::constant)
      return mpfr_strtofr(out, node.text.c_str(), nullptr, 10, nearest);
    if (node.arguments.empty()) return mpfr_const_pi(out, nearest);
    evaluate(node.arguments[0], out);
    if (node.kind == Kind::conditional)
      return last_step(node.arguments[mpfr_zero_p(out) ? 2 : 1], out);
    if (node.arguments.size() == 1) return apply(node, out);
    Precise right(0, precision_);
    evaluate(node.arguments[1], *right);
    return apply(node, out, *right);
  }

  static int set_truth(mpfr_ptr out, bool truth) { return mpfr_set_d(out, truth ? 1 : 0, nearest); }

  static int apply(const Node& node, mpfr_ptr a) {
    switch (node.kind) {
      case Kind::call: return real_function_named(node.text)->of_one(a, a, nearest);
      case Kind::negate: return mpfr_neg(a, a, nearest);
      case Kind::logical_not: return set_truth(a, mpfr_zero_p(a));
      default: return 0;
    }
  }

  static int apply(const Node& node, mpfr_ptr a, mpfr_srcptr b) {
    switch (node.kind) {
      case Kind::call: return real_function_named(node.text)->of_two(a, a, b, nearest);
      case Kind::multiply: return mpfr_mul(a, a, b, nearest);
      case Kind::divide: return mpfr_div(a, a, b, nearest);
      case Kind::add: return mpfr_add(a, a, b, nearest);
      case Kind::subtract: return mpfr_sub(a, a, b, nearest);
      case Kind::less: return set_truth(a, mpfr_less_p(a, b));
      case Kind::less_equal: return set_truth(a, mpfr_lessequal_p(a, b));
      case Kind::greater: return set_truth(a, mpfr_greater_p(a, b));
      case Kind::greater_equal: return set_truth(a, mpfr_greaterequal_p(a, b));
      case Kind::equal: return set_truth(a, mpfr_equal_p(a, b));
      case Kind::not_equal: return set_truth(a, !mpfr_equal_p(a, b));
      case Kind::logical_and: return set_truth(a, !mpfr_zero_p(a) && !mpfr_zero_p(b));
      default: return set_truth(a, !mpfr_zero_p(a) || !mpfr_zero_p(b));
    }
  }

  const math::Reals& operands_;
  mpfr_prec_t precision_;
  bool is_exact_ = true;
};

// A zero, an infinity or a NaN may be the work of a cancellation, and so never agrees.
bool agree(mpfr_ptr coarse, mpfr_srcptr fine) {
  if (!mpfr_regular_p(coarse) || !mpfr_regular_p(fine)) return false;
  mpfr_sub(coarse, coarse, fine, MPFR_RNDN);
  return mpfr_zero_p(coarse) || mpfr_get_exp(coarse) < mpfr_get_exp(fine) - bits_that_must_agree;
}

}  // namespace

std::vector<std::string> real_function_names() {
  std::vector<std::string> names;
  for (const RealFunction& function : real_functions()) names.emplace_back(function.name);
  return names;
}

std::optional<std::size_t> arity_of_real_function(std::string_view name) {
  const RealFunction* function = real_function_named(name);
  if (function == nullptr) return std::nullopt;
  return function->of_one != nullptr ? 1 : 2;
}

// The precision doubles until two values in a row agree.
bool true_formula_value(const Node& formula, const math::Reals& operands, mpfr_prec_t bits,
                        mpfr_ptr result) {
  Precise coarse;
  for (mpfr_prec_t precision = first_precision;; precision *= 2) {
    Evaluation evaluation(operands, precision);
    Precise fine(0, precision);
    evaluation.evaluate(formula, *fine);
    if (evaluation.is_exact() || precision >= bits || agree(*coarse, *fine))
      return mpfr_set(result, *fine, MPFR_RNDZ) != 0;
    mpfr_swap(*coarse, *fine);
  }
}

Oracle formula_oracle(const Expression& formula, const ValueType& result, const Bound& bound) {
  const auto root = std::make_shared<const Node>(formula.root);
  // Enough to tell the smallest value of the result's format from the square of the largest.
  const mpfr_prec_t bits = result.bits() == 64 ? 4096 : 512;
  const auto steps = static_cast<double>(node_count(*root));
  math::Function function{
      .name = "the formula " + source_of(*root),
      .true_value = [=](mpfr_ptr value,
                        const math::Reals& x) { return true_formula_value(*root, x, bits, value); },
      .special_cases = math::SpecialCases::none,
      .mpfr_seconds = 3e-6 * steps,
      .estimate_seconds = 5e-9 * steps};
  const auto is_float = [](const ValueType& type) { return type.format == type::f32.format; };
  if (std::ranges::all_of(formula.operands, is_float) && can_estimate(*root)) {
    function.estimator = [root](const RealOperands& operands, Estimates& out) {
      estimate_formula(*root, operands, out);
    };
  }
  return math::oracle_for(function, formula.operands, result, {{bound}, {bound}, {bound}});
}

}  // namespace hipconform::expression
