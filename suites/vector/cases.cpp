#include "suites/vector/cases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/vector_files.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/device/shared_types.hpp"
#include "suites/harness/tally.hpp"
#include "suites/numeric/inputs/patterns.hpp"
#include "suites/numeric/inputs/special_values.hpp"
#include "suites/numeric/operations.hpp"

// After the types that it uses.
#include "suites/vector/vector_layout.h"

namespace hipconform::vector {
namespace {

using numeric::Integer;
using numeric::low_bits;

std::uint32_t cases_per_form(Depth depth) { return depth == Depth::quick ? 128 : 512; }

bool is_comparison(Operator operation) {
  return operation == Operator::equal || operation == Operator::unequal;
}

// Nothing where C++ leaves it undefined.
std::optional<Integer> on_integers(Operator operation, numeric::IntegerFormat format, Integer a,
                                   Integer b) {
  const bool divisible = b != 0 && (b != -1 || a != format.value_of(format.lowest()));
  const bool is_count = b >= 0 && b < format.width;
  using Wide = numeric::Wide;
  switch (operation) {
    case Operator::first: return a;
    case Operator::add: return a + b;
    case Operator::subtract: return a - b;
    case Operator::multiply:
      return static_cast<Integer>(static_cast<Wide>(a) * static_cast<Wide>(b));
    case Operator::divide: return divisible ? std::optional(a / b) : std::nullopt;
    case Operator::remainder: return divisible ? std::optional(a % b) : std::nullopt;
    case Operator::bit_and: return a & b;
    case Operator::bit_or: return a | b;
    case Operator::bit_xor: return a ^ b;
    case Operator::shift_left: return is_count && a >= 0 ? std::optional(a << b) : std::nullopt;
    case Operator::shift_right: return is_count ? std::optional(a >> b) : std::nullopt;
    case Operator::negate: return -a;
    case Operator::complement: return ~a;
    default: return a == b;
  }
}

Bits on_reals(Operator operation, numeric::FloatFormat format, Bits a, Bits b) {
  switch (operation) {
    case Operator::first: return a;
    case Operator::add: return add(format, a, b).bits;
    case Operator::subtract: return subtract(format, a, b).bits;
    case Operator::multiply: return multiply(format, a, b).bits;
    case Operator::divide: return divide(format, a, b).bits;
    case Operator::negate: return a ^ format.sign();
    default: return holds({.equal = true}, format, a, b);
  }
}

// One lane, as a VectorResult has it. For a comparison, it is whether the operands are equal.
std::optional<Bits> lane_result(const Form& form, Bits a, Bits b) {
  const ValueType& type = form.element.type;
  const Operator operation = form.expression.operation;
  if (type.is_floating()) return on_reals(operation, type.float_format(), a, b);
  const numeric::IntegerFormat format = type.integer_format();
  const std::optional<Integer> exact =
      on_integers(operation, format, format.value_of(a), format.value_of(b));
  if (!exact) return std::nullopt;
  const Integer wrapped = format.value_of(static_cast<Bits>(*exact) & low_bits(format.width));
  if (format.is_signed && wrapped != *exact) return std::nullopt;
  return static_cast<Bits>(wrapped);
}

class CaseMaker {
 public:
  CaseMaker(const Form& form, Random& random)
      : form_(form), type_(form.element.type), random_(random) {
    if (type_.is_floating()) specials_ = inputs::special_values(type_.float_format());
  }

  hc::VectorCase draw() {
    for (;;) {
      if (const std::optional<hc::VectorCase> drawn = try_to_draw()) return *drawn;
    }
  }

 private:
  // A scalar may leave no defined value for another lane, so this can give up.
  std::optional<hc::VectorCase> try_to_draw() {
    const Expression& expression = form_.expression;
    hc::VectorCase drawn{};
    // A comparison is decided by one lane or by none.
    const Bits deciding = random_() % (form_.lanes + 1);
    unsigned tries = 0;
    for (unsigned k = 0; k < form_.lanes && tries < 64; ++tries) {
      drawn.a[k] = operand(expression.left, drawn.a[0], k);
      drawn.b[k] = operand(expression.right, drawn.b[0], k);
      if (is_comparison(expression.operation) && k != deciding) {
        if (expression.left == Operand::vector) drawn.a[k] = drawn.b[k];
        if (expression.left != Operand::vector) drawn.b[k] = drawn.a[k];
      }
      if (lane_result(form_, drawn.a[k], drawn.b[k])) ++k;
    }
    return tries < 64 ? std::optional(drawn) : std::nullopt;
  }

  Bits operand(Operand kind, Bits first_lane, unsigned lane) {
    if (kind == Operand::one) return type_.is_floating() ? type_.float_format().one() : 1;
    if (kind == Operand::scalar && lane > 0) return first_lane;
    const unsigned width = type_.bits();
    const Bits bits = shaped(width, random_);
    const Bits choice = random_() % 4;
    if (type_.is_floating()) {
      if (choice == 0) return specials_[random_() % specials_.size()];
      // Of about the same size as the others, so that a sum depends on both terms.
      const numeric::FloatFormat format = type_.float_format();
      return choice == 1
                 ? bits
                 : (bits & ~format.infinity()) | format.power_of_two(between(-4, 4, random_));
    }
    if (choice < 2) return choice == 0 ? bits : random_() % width;
    const Bits shortened = bits >> random_() % width;
    return choice == 2 ? shortened : ~shortened & low_bits(width);
  }

  const Form& form_;
  const ValueType& type_;
  Random& random_;
  std::vector<Bits> specials_;
};

std::string show_lanes(const Form& form, const Bits* lanes) {
  const ValueType& type = form.element.type;
  std::vector<std::string> texts(form.lanes);
  for (unsigned k = 0; k < form.lanes; ++k) {
    texts[k] = type.is_floating()
                   ? show_value(type, lanes[k])
                   : show_value(type.integer_format().is_signed ? type::i64 : type::u64, lanes[k]);
  }
  return "(" + joined(texts, ", ") + ")";
}

void judge(const Form& form, hc::VectorCase operands, const hc::VectorResult& actual,
           Tally& tally) {
  const ValueType& type = form.element.type;
  const Operator operation = form.expression.operation;
  const auto alike = [&](Bits x, Bits y) {
    return x == y || (operation != Operator::first && type.is_floating() &&
                      type.float_format().is_nan(x) && type.float_format().is_nan(y));
  };
  std::array<Bits, 4> expected{};
  for (unsigned k = 0; k < form.lanes; ++k)
    expected.at(k) = lane_result(form, operands.a[k], operands.b[k]).value_or(0);
  unsigned lanes = form.lanes;
  if (is_comparison(operation)) {
    const bool all_equal = std::ranges::count(expected, 1) == form.lanes;
    expected[0] = all_equal == (operation == Operator::equal);
    lanes = 1;
  }
  const auto [right, seen] =
      std::ranges::mismatch(std::span(expected).first(lanes), actual.lanes, alike);
  if (seen == actual.lanes + lanes) {
    tally.count_right();
    return;
  }
  tally.count_wrong(Mismatch::value, *seen, [&, right = *right, seen = *seen] {
    const auto shown = [&](const Bits* bits) {
      return is_comparison(operation) ? std::to_string(bits[0]) : show_lanes(form, bits);
    };
    for (unsigned k = 0; k < form.lanes && !type.is_floating(); ++k) {
      for (Bits* bits : {&operands.a[k], &operands.b[k]})
        *bits = static_cast<Bits>(type.integer_format().value_of(*bits));
    }
    return Example{.expected = hex_bits(right, 64),
                   .actual = hex_bits(seen, 64),
                   .text = fmt::format("{} on {}, with a = {} and b = {}, gives {}, expected {}",
                                       form.expression.text, form.type_name(),
                                       show_lanes(form, operands.a), show_lanes(form, operands.b),
                                       shown(actual.lanes), shown(expected.data()))};
  });
}

TextTemplate source() { return TextTemplate(embedded_text(vector_files(), "vector.hip")); }

std::string code_of(const std::vector<Form>& forms) {
  const TextTemplate text = source();
  std::string code;
  for (const Form& form : forms) {
    code += text.section("form", {{"NUMBER", std::to_string(&form - forms.data())},
                                  {"VECTOR", form.type_name()},
                                  {"ELEMENT", std::string(form.element.type.spelling)},
                                  {"LANES", std::to_string(form.lanes)},
                                  {"EXPRESSION", form.expression.text},
                                  {"RESULT", form.expression.result}});
  }
  return code;
}

Program program_of(const std::vector<Form>& forms) {
  const std::string code = code_of(forms);
  return {std::string(embedded_text(vector_files(), "vector_layout.h")) + source().head(),
          source().section("kernel", {{"NAME", hashed_name("vector", code)}, {"FORMS", code}})};
}

// Each form also has one case for its type.
std::uint64_t planned_cases(const std::vector<Form>& forms, Depth depth) {
  return forms.size() * (cases_per_form(depth) + 1);
}

CheckResult run_forms(const std::vector<Form>& forms, Session& session) {
  const RunSettings& settings = session.platform().settings;
  const std::uint32_t count = cases_per_form(settings.depth);
  Random random(settings.seed);
  std::vector<hc::VectorCase> cases;
  for (const Form& form : forms) {
    CaseMaker maker(form, random);
    for (std::uint32_t k = 0; k < count; ++k) cases.push_back(maker.draw());
  }
  const Buffer<hc::VectorCase> table(session.device(), cases);
  const Buffer<hc::VectorResult> buffer(session.device(), cases.size());
  run_kernel(session.device(), session.kernel(hashed_name("vector", code_of(forms))),
             {{count / hc::vector_block_threads, static_cast<std::uint32_t>(forms.size())},
              {hc::vector_block_threads}},
             table.address(), buffer.address(), count);

  Tally tally(planned_cases(forms, settings.depth));
  const std::vector<hc::VectorResult> results = buffer.read();
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Form& form = forms[i / count];
    if (i % count == 0) {
      tally.require(results[i].has_right_type == 1, Mismatch::wrong_type,
                    fmt::format("with V as {}, the type of {} is not {}", form.type_name(),
                                form.expression.text, form.expression.result));
    }
    judge(form, cases[i], results[i], tally);
  }
  return tally.concluded();
}

}  // namespace

Check check_of(Rule rule, const Forms& forms) {
  return {.rule = std::move(rule),
          .programs =
              [forms](const Platform& platform) {
                return std::vector{program_of(forms(platform.settings.depth))};
              },
          .procedure =
              [forms](Session& session) {
                return run_forms(forms(session.platform().settings.depth), session);
              },
          .min_cases =
              [forms](const Platform& platform) {
                return planned_cases(forms(platform.settings.depth), platform.settings.depth);
              },
          .procedure_mutants = {{"a wrong bit in the first lane", 0,
                                 "if (i < 8) result.lanes[0] ^= 1;"},
                                {"a result of another type", 0, "result.has_right_type = 0;"}}};
}

}  // namespace hipconform::vector
