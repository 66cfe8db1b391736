#include "suites/codegen/library.hpp"

#include <fmt/core.h>

#include <memory>
#include <stdexcept>

#include "suites/rounding/rules.hpp"

namespace hipconform::codegen {
namespace {

// A call, an operand or a constant.
struct Term {
  std::optional<ValueRule> function;
  std::vector<Term> arguments;
  std::optional<std::size_t> operand;
  unsigned first_word = 0;  // Of the operand.
  Bits constant = 0;
};

golden::Result value_of(const Term& term, const Operands& x) {
  if (!term.function) return {term.operand ? x.at(*term.operand) : term.constant};
  Operands arguments{};
  for (std::size_t k = 0; k < term.arguments.size(); ++k) {
    arguments.at(k) = value_of(term.arguments[k], x).bits;
  }
  return term.function->plain(arguments);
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
    for (unsigned w = 0; w < call.function->signature.operands[k].words(); ++w, ++next) {
      if (argument.operand) {
        inner.row[next] = cases.row[argument.first_word + w];
        inner.columns[next] = cases.columns[argument.first_word + w];
      } else {
        inner.row[next] = static_cast<std::uint32_t>(argument.constant >> 32 * w);
        inner.columns[next] = argument.function ? values[k][w].data() : zeros.data();
      }
    }
  }
  evaluate(*call.function, inner, out);
}

class Parser {
 public:
  Parser(const Library& library, std::string_view formula, const std::vector<ValueType>& operands)
      : library_(library), formula_(formula), rest_(formula), operands_(operands) {}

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
      return wanted == nullptr || short_name(type) == short_name(*wanted);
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
    Term call{.function = library_.sweep(word).rule};
    require(fits(call.function->signature.result));
    for (const ValueType& type : call.function->signature.operands) {
      skip(call.arguments.empty() ? "(" : ", ");
      call.arguments.push_back(term(&type));
    }
    skip(")");
    return call;
  }

  const Library& library_;
  std::string_view formula_;
  std::string_view rest_;
  const std::vector<ValueType>& operands_;
};

}  // namespace

Library::Library(const std::vector<Check>& checks)
    : widen_{.rule = rounding::conversion(type::f32, type::f64)} {
  for (const Check& check : checks) {
    if (check.sweeps.empty()) continue;
    sweeps_.emplace(std::string_view(check.id).substr(check.id.find('/') + 1), check.sweeps.data());
  }
}

const Sweep& Library::sweep(std::string_view function) const {
  if (function == "widen") return widen_;
  const auto found = sweeps_.find(function);
  if (found == sweeps_.end()) throw std::logic_error(fmt::format("no suite has {}", function));
  return *found->second;
}

ValueRule Library::rule(std::string_view formula, const std::vector<ValueType>& operands) const {
  const auto root = std::make_shared<const Term>(Parser(*this, formula, operands).whole());
  const ValueType& result = root->function->signature.result;
  ValueRule rule{
      .name = fmt::format("{} of", formula),
      .signature = {result, operands},
      .freedom = result.is_floating() ? Freedom::any_nan : Freedom::none,
      .plain = [root](const Operands& x) { return value_of(*root, x); },
      .fast = [root](const Cases& cases, ResultWords& out) { evaluate_call(*root, cases, out); }};
  for (const ValueType& type : operands) rule.name += " " + short_name(type);
  return rule;
}

}  // namespace hipconform::codegen
