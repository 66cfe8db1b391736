// The vector evaluator. Each node is one loop over a tile, in the host's own types. Both arms of a
// condition are computed, so no step may trap or be undefined on the host.
#include <bit>
#include <functional>
#include <limits>

#include "suites/numeric/expression/evaluate.hpp"

namespace hipconform::expression {
namespace {

using numeric::generate;
using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

// The values of one node. An integer of fewer than 32 bits is held as if promoted.
struct Values {
  PerCase<uint32_t> narrow;
  PerCase<uint64_t> wide;

  template <class T>
  auto* words_for() {
    if constexpr (sizeof(T) == 4) {
      return narrow.data();
    } else {
      return wide.data();
    }
  }
};

// Calls `use` with a value of the host's type that holds `type`.
template <class Use>
void with_host_type(const ValueType& type, Use use) {
  const bool wide = type.bits() == 64;
  if (type.is_floating()) return wide ? use(double{}) : use(float{});
  if (type.bits() < 32 || type.integer_format().is_signed)
    return wide ? use(int64_t{}) : use(int32_t{});
  return wide ? use(uint64_t{}) : use(uint32_t{});
}

// Extends the low bits of a word as `type` is promoted, and leaves any other type alone.
struct Extension {
  explicit Extension(const ValueType& type)
      : mask(static_cast<uint32_t>(numeric::low_bits(type.bits()))),
        sign(type.is_floating() ? 0 : static_cast<uint32_t>(type.integer_format().lowest())) {}

  uint32_t operator()(uint32_t word) const { return ((word & mask) ^ sign) - sign; }

  uint32_t mask;
  uint32_t sign;
};

template <class To, class From>
To host_cast(From value) {
  if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
    using Limits = std::numeric_limits<To>;
    constexpr auto lowest = static_cast<From>(Limits::min());
    constexpr From beyond = 2 * static_cast<From>(To{1} << (Limits::digits - 1));
    const From raised = value > lowest ? value : lowest;
    return static_cast<To>(raised < beyond ? raised : 0);
  } else {
    return static_cast<To>(value);
  }
}

// A division of doubles is exact enough for integers of up to 52 bits, and vectorises.
template <class T>
T quotient_by_doubles(T a, T b) {
  return host_cast<T>(static_cast<double>(a) / static_cast<double>(b));
}

template <class T>
T quotient(T a, T b) {
  const bool traps = b == 0 || (std::is_signed_v<T> && a == std::numeric_limits<T>::min() &&
                                b == static_cast<T>(-1));
  return traps ? 0 : a / b;
}

class TileEvaluator {
 public:
  TileEvaluator(const std::vector<ValueType>& operands, const Cases& cases)
      : operands_(operands), cases_(cases) {}

  void evaluate(const Node& node, Values& out) const {
    if (node.kind == Kind::operand) {
      load_operand(node, out);
    } else if (node.kind == Kind::constant) {
      load_constant(node, out);
    } else if (node.kind == Kind::call) {
      evaluate_call(node, out);
    } else if (node.kind == Kind::conditional) {
      evaluate_conditional(node, out);
    } else if (node.arguments.size() == 1) {
      evaluate_unary(node, out);
    } else {
      Values right;
      evaluate_argument(node, 0, out);
      evaluate(node.arguments[1], right);
      convert(node.arguments[1].type, node.common_type, right);
      with_host_type(node.common_type, [&]<class T>(T) { apply_binary<T>(node.kind, out, right); });
    }
  }

  void store(const ValueType& type, const Values& values, ResultWords& out) const {
    if (type.words() == 1) {
      fill(out[0].data(), [&values, mask = Extension(type).mask](std::size_t i) {
        return values.narrow[i] & mask;
      });
      return;
    }
    fill(out[0].data(), [&values](std::size_t i) { return values.wide[i]; });
    fill(out[1].data(), [&values](std::size_t i) { return values.wide[i] >> 32; });
  }

 private:
  template <class Word, class Value>
  void fill(Word* out, Value value) const {
    generate(cases_.level, out, cases_.count, value);
  }

  // a = function(a, b), where both hold a `T`. A bool result is held as an int.
  template <class T, class Function>
  void combine(Values& a, Values& b, Function function) const {
    using Result = decltype(+function(T{}, T{}));
    auto* const out = a.words_for<Result>();
    fill(out, [function, x = a.words_for<T>(), y = b.words_for<T>()](std::size_t i) {
      return std::bit_cast<std::remove_pointer_t<decltype(out)>>(
          +function(std::bit_cast<T>(x[i]), std::bit_cast<T>(y[i])));
    });
  }

  template <class T, class Function>
  void transform(Values& a, Function function) const {
    combine<T>(a, a, [function](T x, T) { return function(x); });
  }

  void load(const ValueType& type, WordColumn low, WordColumn high, Values& out) const {
    if (type.words() == 1) {
      fill(out.narrow.data(),
           [low, extend = Extension(type)](std::size_t i) { return extend(low[i]); });
    } else {
      fill(out.wide.data(), [=](std::size_t i) { return uint64_t{high[i]} << 32 | low[i]; });
    }
  }

  void load_operand(const Node& node, Values& out) const {
    unsigned word = 0;
    for (std::size_t k = 0; k < node.value; ++k) word += operands_[k].words();
    load(node.type, cases_.word_column(word), cases_.word_column(word + node.type.words() - 1),
         out);
  }

  void load_constant(const Node& node, Values& out) const {
    const auto value = [bits = node.value](std::size_t) { return bits; };
    node.type.words() == 1 ? fill(out.narrow.data(), value) : fill(out.wide.data(), value);
  }

  void convert(const ValueType& from, const ValueType& to, Values& values) const {
    if (from.format == to.format) return;
    with_host_type(from, [&]<class From>(From) {
      if (to.is_bool()) return transform<From>(values, [](From x) { return x != 0; });
      with_host_type(to, [&]<class To>(To) {
        if constexpr (sizeof(From) != sizeof(To) ||
                      std::is_floating_point_v<From> != std::is_floating_point_v<To>) {
          transform<From>(values, [](From x) { return host_cast<To>(x); });
        }
      });
    });
    if (to.bits() < 32) transform<uint32_t>(values, Extension(to));
  }

  void evaluate_argument(const Node& node, std::size_t index, Values& out) const {
    evaluate(node.arguments[index], out);
    convert(node.arguments[index].type, argument_type(node, index), out);
  }

  // Its arrays would otherwise be on the stack at every level of any tree.
  [[gnu::noinline]] void evaluate_call(const Node& node, Values& out) const {
    std::array<ResultWords, std::tuple_size_v<Operands>> arguments;
    Cases inner{.level = cases_.level, .count = cases_.count, .row = {}, .columns = {}};
    unsigned next = 0;
    for (std::size_t k = 0; k < node.arguments.size(); ++k) {
      evaluate_argument(node, k, out);
      const ValueType& type = argument_type(node, k);
      store(type, out, arguments.at(k));
      for (unsigned w = 0; w < type.words(); ++w)
        inner.columns.at(next++) = arguments.at(k).at(w).data();
    }
    ResultWords result;
    node.function->evaluate(inner, result);
    load(node.type, {0, result[0].data()}, {0, result[1].data()}, out);
  }

  [[gnu::noinline]] void evaluate_conditional(const Node& node, Values& out) const {
    Values condition;
    Values if_false;
    evaluate_argument(node, 0, condition);
    evaluate_argument(node, 1, out);
    evaluate_argument(node, 2, if_false);
    const auto select = [&](auto* yes, const auto* no) {
      fill(yes, [=, &chosen = condition.narrow](std::size_t i) {
        const auto x = yes[i];
        const auto y = no[i];
        return chosen[i] != 0 ? x : y;
      });
    };
    node.type.words() == 1 ? select(out.narrow.data(), if_false.narrow.data())
                           : select(out.wide.data(), if_false.wide.data());
  }

  void evaluate_unary(const Node& node, Values& out) const {
    evaluate_argument(node, 0, out);
    if (node.kind == Kind::cast || node.kind == Kind::plus) return;
    const ValueType& type = node.type;
    // Each of the three flips some bits, and negating an integer then adds 1.
    const Bits flipped =
        type.is_floating() ? type.float_format().sign() : numeric::low_bits(type.bits());
    const Bits added = node.kind == Kind::negate && !type.is_floating() ? 1 : 0;
    const auto apply = [&]<class Word>(Word) {
      transform<Word>(out, [=](Word x) {
        return static_cast<Word>((x ^ static_cast<Word>(flipped)) + static_cast<Word>(added));
      });
    };
    type.words() == 1 ? apply(uint32_t{}) : apply(uint64_t{});
  }

  template <class T>
  void apply_binary(Kind kind, Values& a, Values& b) const {
    switch (kind) {
      case Kind::less: return combine<T>(a, b, std::less<T>());
      case Kind::less_equal: return combine<T>(a, b, std::less_equal<T>());
      case Kind::greater: return combine<T>(a, b, std::greater<T>());
      case Kind::greater_equal: return combine<T>(a, b, std::greater_equal<T>());
      default: break;
    }
    if constexpr (std::is_floating_point_v<T>) {
      kind == Kind::divide ? combine<T>(a, b, std::divides<T>()) : apply_signless<T>(kind, a, b);
    } else if (kind == Kind::divide || kind == Kind::remainder) {
      divide<T>(kind, a, b);
    } else if (kind == Kind::shift_right) {
      combine<T>(a, b, [](T x, T count) { return x >> (count & (8 * sizeof(T) - 1)); });
    } else {
      apply_signless<std::make_unsigned_t<T>>(kind, a, b);
    }
  }

  // The operators whose bits are the same for signed and unsigned integers.
  template <class T>
  void apply_signless(Kind kind, Values& a, Values& b) const {
    switch (kind) {
      case Kind::multiply: return combine<T>(a, b, std::multiplies<T>());
      case Kind::add: return combine<T>(a, b, std::plus<T>());
      case Kind::subtract: return combine<T>(a, b, std::minus<T>());
      case Kind::equal: return combine<T>(a, b, std::equal_to<T>());
      case Kind::not_equal: return combine<T>(a, b, std::not_equal_to<T>());
      default: break;
    }
    if constexpr (std::is_integral_v<T>) {
      switch (kind) {
        case Kind::shift_left:
          return combine<T>(a, b, [](T x, T count) { return x << (count & (8 * sizeof(T) - 1)); });
        case Kind::bit_xor: return combine<T>(a, b, std::bit_xor<T>());
        case Kind::bit_and:
        case Kind::logical_and: return combine<T>(a, b, std::bit_and<T>());
        default: return combine<T>(a, b, std::bit_or<T>());
      }
    }
  }

  template <class T>
  void divide(Kind kind, Values& a, Values& b) const {
    using Word = std::make_unsigned_t<T>;
    const auto with = [&](auto quotient_of) {
      if (kind == Kind::divide) return combine<T>(a, b, quotient_of);
      combine<T>(a, b, [quotient_of](T x, T y) {
        return static_cast<Word>(x) - static_cast<Word>(quotient_of(x, y)) * static_cast<Word>(y);
      });
    };
    if constexpr (sizeof(T) == 8) {
      const auto is_large = [&a, &b](std::size_t i) {
        constexpr uint64_t offset = std::is_signed_v<T> ? uint64_t{1} << 51 : 0;
        return static_cast<uint32_t>(((a.wide[i] + offset) | (b.wide[i] + offset)) >> 52);
      };
      if (union_of(cases_, is_large) != 0) return with([](T x, T y) { return quotient(x, y); });
    }
    with([](T x, T y) { return quotient_by_doubles(x, y); });
  }

  const std::vector<ValueType>& operands_;
  const Cases& cases_;
};

}  // namespace

void vector_values(const Expression& expression, const Cases& cases, ResultWords& out) {
  const TileEvaluator evaluator(expression.operands, cases);
  const ValueType& type = expression.root.type;
  Values values;
  evaluator.evaluate(expression.root, values);
  evaluator.store(type, values, out);
  if (type.is_floating()) make_canonical(type, Equivalence::any_nan, cases.level, cases.count, out);
}

}  // namespace hipconform::expression
