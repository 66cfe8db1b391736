#include "suites/codegen/formula.hpp"

#include <fmt/core.h>

#include <memory>
#include <stdexcept>

namespace hipconform::codegen {
namespace {

// A call, an operand or a constant.
struct Term {
  std::optional<GoldenFunction> function;
  std::vector<Term> arguments;
  std::optional<std::size_t> operand;
  unsigned first_word = 0;  // Of the operand.
  Bits constant = 0;
};

numeric::Result value_of(const Term& term, const Operands& x) {
  if (!term.function) return {term.operand ? x.at(*term.operand) : term.constant};
  Operands arguments{};
  for (std::size_t k = 0; k < term.arguments.size(); ++k) {
    arguments.at(k) = value_of(term.arguments[k], x).bits;
  }
  return term.function->reference(arguments);
}

// Operands and constants are passed on where they lie, and only calls need room for their values.
void evaluate_call(const Term& call, const Cases& cases, ResultWords& out) {
  static constexpr PerCase<std::uint32_t> zeros{};
  std::array<ResultWords, std::tuple_size_v<Operands>> values;
  Cases inner{.level = cases.level, .count = cases.count, .row = {}, .columns = {}};
  unsigned next = 0;
  for (std::size_t k = 0; k < call.arguments.size(); ++k) {
    const Term& argument = call.arguments[k];
    if (argument.function) evaluate_call(argument, cases, values[k]);
    for (unsigned w = 0; w < call.function->operands[k].words(); ++w, ++next) {
      if (argument.operand) {
        inner.row[next] = cases.row[argument.first_word + w];
        inner.columns[next] = cases.columns[argument.first_word + w];
      } else {
        inner.row[next] = static_cast<std::uint32_t>(argument.constant >> 32 * w);
        inner.columns[next] = argument.function ? values[k][w].data() : zeros.data();
      }
    }
  }
  call.function->evaluate(inner, out);
}

double seconds_per_case(const Term& term) {
  double seconds = term.function ? term.function->seconds_per_case() : 0;
  for (const Term& argument : term.arguments) seconds += seconds_per_case(argument);
  return seconds;
}

class Parser {
 public:
  Parser(const Functions& functions, std::string_view text, const std::vector<ValueType>& operands)
      : functions_(functions), formula_(text), rest_(text), operands_(operands) {}

  Term whole() {
    Term root = term(nullptr);
    require(root.function && rest_.empty());
    return root;
  }

 private:
  void require(bool condition) const {
    if (condition) return;
    throw std::logic_error(fmt::format("the formula {} is wrong before '{}'", formula_, rest_));
  }

  void skip(std::string_view text) {
    require(rest_.starts_with(text));
    rest_.remove_prefix(text.size());
  }

  Term term(const ValueType* wanted) {
    const std::string_view word = rest_.substr(0, rest_.find_first_of("(,)"));
    skip(word);
    const auto fits = [wanted](const ValueType& type) {
      return wanted == nullptr || key_of(type) == key_of(*wanted);
    };
    if (word.starts_with("0x")) return {.constant = std::stoull(std::string(word), nullptr, 16)};
    if (word.size() == 1) {
      const auto k = static_cast<std::size_t>(word[0] - 'a');
      require(k < operands_.size() && fits(operands_[k]));
      Term operand{.operand = k};
      for (std::size_t before = 0; before < k; ++before)
        operand.first_word += operands_[before].words();
      return operand;
    }
    const auto function = functions_.find(std::string(word));
    require(function != functions_.end());
    Term call{.function = function->second.oracles.front().golden()};
    require(fits(call.function->result));
    for (const ValueType& type : call.function->operands) {
      skip(call.arguments.empty() ? "(" : ", ");
      call.arguments.push_back(term(&type));
    }
    skip(")");
    return call;
  }

  const Functions& functions_;
  std::string_view formula_;
  std::string_view rest_;
  const std::vector<ValueType>& operands_;
};

}  // namespace

Oracle formula(const Functions& functions, std::string_view text,
               const std::vector<ValueType>& operands) {
  const auto root = std::make_shared<const Term>(Parser(functions, text, operands).whole());
  const ValueType& result = root->function->result;
  return exactly(
      {.name = std::string(text),
       .result = result,
       .operands = operands,
       .equivalence = result.is_floating() ? Equivalence::any_nan : Equivalence::identical,
       .reference = [root](const Operands& x) { return value_of(*root, x); },
       .fast = [root](const Cases& cases, ResultWords& out) { evaluate_call(*root, cases, out); },
       .cost = seconds_per_case(*root)});
}

}  // namespace hipconform::codegen
