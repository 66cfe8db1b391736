// Estimates a formula by interval arithmetic. An interval that is not known has a NaN at an end,
// and MPFR then decides the case.
#include <cmath>
#include <limits>
#include <numbers>

#include "suites/numeric/expression/formula.hpp"
#include "suites/numeric/expression/real_functions.hpp"

namespace hipconform::expression {
namespace {

constexpr double largest = std::numeric_limits<double>::max();
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

// Unlike std::min and std::max, these keep a NaN.
double lesser(double a, double b) { return a < b || std::isnan(a) ? a : b; }
double greater(double a, double b) { return a > b || std::isnan(a) ? a : b; }

struct Interval {
  double low;
  double high;

  bool is_known() const { return low <= high; }
  bool holds_zero() const { return low <= 0 && high >= 0; }
};

// From `a` to `b` in either order, with room for an error of 8 ULP, an underflow or an overflow.
Interval around(double a, double b) {
  const auto room = [](double x) { return std::abs(x) * 0x1p-49 + 0x1p-1000; };
  const double low = lesser(lesser(a, b), largest);
  const double high = greater(greater(a, b), -largest);
  return {low - room(low), high + room(high)};
}

// For a function that is monotonic in each argument.
template <class Function>
Interval over_corners(Interval a, Interval b, Function function) {
  const std::array at{function(a.low, b.low), function(a.low, b.high), function(a.high, b.low),
                      function(a.high, b.high)};
  return around(lesser(lesser(at[0], at[1]), lesser(at[2], at[3])),
                greater(greater(at[0], at[1]), greater(at[2], at[3])));
}

Interval truth(bool surely_true, bool surely_false) {
  if (!surely_true && !surely_false) return {unknown, unknown};
  return surely_true ? Interval{1, 1} : Interval{0, 0};
}

bool is_true(Interval a) { return a.is_known() && !a.holds_zero(); }
bool is_false(Interval a) { return a.low == 0 && a.high == 0; }

Interval power(Interval base, Interval exponent) {
  const bool is_whole = exponent.low == exponent.high && std::trunc(exponent.low) == exponent.low;
  if (!base.is_known() || !exponent.is_known() || (is_whole ? base.holds_zero() : base.low <= 0))
    return {unknown, unknown};
  return over_corners(base, exponent, [](double x, double y) { return std::pow(x, y); });
}

Interval compared(Kind kind, Interval a, Interval b) {
  if (!a.is_known() || !b.is_known()) return {unknown, unknown};
  const bool same = a.low == b.high && a.high == b.low;
  const bool apart = a.high < b.low || a.low > b.high;
  switch (kind) {
    case Kind::less: return truth(a.high < b.low, a.low >= b.high);
    case Kind::less_equal: return truth(a.high <= b.low, a.low > b.high);
    case Kind::greater: return truth(a.low > b.high, a.high <= b.low);
    case Kind::greater_equal: return truth(a.low >= b.high, a.high < b.low);
    case Kind::equal: return truth(same, apart);
    case Kind::not_equal: return truth(apart, same);
    case Kind::logical_and: return truth(is_true(a) && is_true(b), is_false(a) || is_false(b));
    default: return truth(is_true(a) || is_true(b), is_false(a) && is_false(b));
  }
}

Interval combined(Kind kind, Interval a, Interval b) {
  switch (kind) {
    case Kind::add: return around(a.low + b.low, a.high + b.high);
    case Kind::subtract: return around(a.low - b.high, a.high - b.low);
    case Kind::multiply: return over_corners(a, b, std::multiplies());
    case Kind::divide:
      return b.holds_zero() ? Interval{unknown, unknown} : over_corners(a, b, std::divides());
    default: return compared(kind, a, b);
  }
}

template <double (*Pick)(double, double)>
Interval at_both_ends(Interval a, Interval b) {
  return {Pick(a.low, b.low), Pick(a.high, b.high)};
}

auto function_of_two(std::string_view name) {
  if (name == "pow") return &power;
  return name == "min" ? &at_both_ends<lesser> : &at_both_ends<greater>;
}

struct Intervals {
  PerCase<double> low;
  PerCase<double> high;

  Interval operator[](std::size_t i) const { return {low[i], high[i]}; }
};

class TileEstimator {
 public:
  explicit TileEstimator(const RealOperands& in) : in_(in) {}

  void evaluate(const Node& node, Intervals& out) const {
    if (node.kind == Kind::operand) {
      fill(out, [x = in_.operands.at(node.value)](std::size_t i) { return Interval{x[i], x[i]}; });
    } else if (node.arguments.empty()) {
      fill(out, [value = constant(node)](std::size_t) { return value; });
    } else if (node.kind == Kind::conditional) {
      select(node, out);
    } else if (node.arguments.size() == 1) {
      evaluate(node.arguments[0], out);
      apply(node, out);
    } else {
      Intervals right;
      evaluate(node.arguments[0], out);
      evaluate(node.arguments[1], right);
      const Kind kind = node.kind;
      const auto function = kind == Kind::call ? function_of_two(node.text) : nullptr;
      fill(out, [&](std::size_t i) {
        return function != nullptr ? function(out[i], right[i]) : combined(kind, out[i], right[i]);
      });
    }
  }

 private:
  void select(const Node& node, Intervals& out) const {
    Intervals if_true;
    Intervals if_false;
    evaluate(node.arguments[0], out);
    evaluate(node.arguments[1], if_true);
    evaluate(node.arguments[2], if_false);
    fill(out, [&](std::size_t i) {
      if (is_true(out[i])) return if_true[i];
      return is_false(out[i]) ? if_false[i] : Interval{unknown, unknown};
    });
  }

  template <class Value>
  void fill(Intervals& out, Value value) const {
    for (std::size_t i = 0; i < in_.count; ++i) {
      const Interval interval = value(i);
      out.low[i] = interval.low;
      out.high[i] = interval.high;
    }
  }

  static Interval constant(const Node& node) {
    if (node.kind == Kind::call) return around(std::numbers::pi, std::numbers::pi);
    const auto value = std::bit_cast<double>(node.value);
    const bool is_exact = value < 0x1p53 && node.text.find_first_of(".eE") == std::string::npos;
    return is_exact ? Interval{value, value} : around(value, value);
  }

  void apply(const Node& node, Intervals& a) const {
    if (node.kind == Kind::call) apply(*real_function_named(node.text), a);
    if (node.kind == Kind::negate)
      fill(a, [&](std::size_t i) { return Interval{-a.high[i], -a.low[i]}; });
    if (node.kind == Kind::logical_not)
      fill(a, [&](std::size_t i) { return truth(is_false(a[i]), is_true(a[i])); });
  }

  void apply(const RealFunction& function, Intervals& a) const {
    if (function.shape == RealFunction::Shape::even) {
      fill(a, [&](std::size_t i) {
        const double nearest = lesser(std::abs(a.low[i]), std::abs(a.high[i]));
        return Interval{a[i].holds_zero() ? 0 * nearest : nearest, greater(-a.low[i], a.high[i])};
      });
    }
    Intervals ends;
    function.estimate(in_.level, a.low.data(), ends.low.data(), in_.count);
    function.estimate(in_.level, a.high.data(), ends.high.data(), in_.count);
    fill(a, [&, periodic = function.shape == RealFunction::Shape::periodic](std::size_t i) {
      // The sine and the cosine have a slope of at most 1.
      const double between = periodic ? a.high[i] - a.low[i] : 0;
      const Interval image = around(ends.low[i], ends.high[i]);
      return Interval{image.low - between, image.high + between};
    });
  }

  const RealOperands& in_;
};

}  // namespace

bool can_estimate(const Node& formula) {
  return !any_node(formula, [](const Node& node) {
    const RealFunction* function =
        node.kind == Kind::call ? real_function_named(node.text) : nullptr;
    return function != nullptr && function->shape == RealFunction::Shape::other;
  });
}

void estimate_formula(const Node& formula, const RealOperands& operands, Estimates& out) {
  // Every value beyond one of these has the same error in a float as they have.
  constexpr double tiny = 0x1p-300;
  constexpr double huge = 0x1p131;
  Intervals values;
  TileEstimator(operands).evaluate(formula, values);
  for (std::size_t i = 0; i < operands.count; ++i) {
    const auto [low, high] = values[i];
    double value = low / 2 + high / 2;
    double margin = high - low;
    if (low >= huge || high <= -huge) {
      value = std::copysign(huge, low);
      margin = 0;
    } else if (low >= -tiny && high <= tiny) {
      value = std::copysign(tiny, value);
      margin = 0;
    }
    const bool is_known = values[i].is_known() && margin < infinity;
    out.value[i] = is_known ? value : 0;
    out.margin[i] = is_known ? margin : largest;
  }
}

}  // namespace hipconform::expression
