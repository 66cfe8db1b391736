#include "suites/vector/vector.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "suites/vector/cases.hpp"

namespace hipconform::vector {
namespace {

using namespace type;

constexpr std::array elements{NamedType{"char", i8},
                              NamedType{"uchar", u8},
                              NamedType{"short", i16},
                              NamedType{"ushort", u16},
                              NamedType{"int", i32},
                              NamedType{"uint", u32},
                              NamedType{"long", i64.spelled("long")},
                              NamedType{"ulong", u64.spelled("unsigned long")},
                              NamedType{"longlong", i64},
                              NamedType{"ulonglong", u64},
                              NamedType{"float", f32},
                              NamedType{"double", f64}};

void add_constructors(Suite& suite, const NamedType& element) {
  std::vector<Form> forms;
  std::vector<Covered> covers;
  std::vector<std::string> operands;
  for (unsigned lanes = 1; lanes <= 4; ++lanes) {
    const std::string name = fmt::format("make_{}{}", element.name, lanes);
    operands.push_back(fmt::format("x[{}]", lanes - 1));
    forms.push_back({{name + "(" + joined(operands, ", ") + ")", Operator::first}, element, lanes});
    covers.push_back(suite.covered(name));
  }
  suite
      .add(
          fmt::format("make_{}", element.name),
          check_of({"gives a vector of that type, with the operands in x, y, z and w", "HIP, CUDA"},
                   [forms](Depth) { return forms; }))
      .covers = std::move(covers);
}

bool applies_to(Operator operation, const ValueType& element) {
  if (operation == Operator::negate)
    return element.is_floating() || element.integer_format().is_signed;
  const bool needs_integers =
      operation == Operator::complement ||
      (operation >= Operator::remainder && operation <= Operator::shift_right);
  return !needs_integers || !element.is_floating();
}

// Compiling takes the time, so at quick depth each element type gets one length, in turn.
std::vector<Form> forms_of(const std::vector<Expression>& expressions, Depth depth) {
  std::vector<Form> forms;
  std::size_t turn = 0;
  for (const Expression& expression : expressions) {
    ++turn;
    for (const NamedType& element : elements) {
      ++turn;
      for (unsigned lanes = 1; lanes <= 4 && applies_to(expression.operation, element.type);
           ++lanes) {
        if (depth != Depth::quick || lanes == turn % 4 + 1)
          forms.push_back({expression, element, lanes});
      }
    }
  }
  return forms;
}

void add_operator(Suite& suite, const std::string& symbol, std::string rule,
                  std::vector<Expression> expressions) {
  const std::string name = "operator" + symbol;
  const Operator operation = expressions.front().operation;
  Check& check = suite.add(name, check_of({std::move(rule), "HIP, C++"},
                                          std::bind_front(forms_of, std::move(expressions))));
  check.covers = {suite.covered(name)};
  check.only_on_amd("CUDA's vector types have no operators")
      .needing(feature::vendor_headers("the reference headers have no operators on vectors"));
  if (applies_to(operation, type::f32)) check.voided_by(loose_floating_point);
  if (operation == Operator::divide) check.voided_by({Relaxation::inexact_division});
}

// Between two vectors, and with a scalar on either side.
std::vector<Expression> binary(const std::string& symbol, Operator operation,
                               const std::string& result = "V") {
  using enum Operand;
  std::vector<Expression> expressions{{"a " + symbol + " b", operation, result},
                                      {"a " + symbol + " y[0]", operation, result, vector, scalar}};
  // HIP has no scalar that is shifted left by a vector.
  if (operation != Operator::shift_left)
    expressions.push_back({"x[0] " + symbol + " b", operation, result, scalar});
  return expressions;
}

void add_arithmetic(Suite& suite, const std::string& symbol, Operator operation) {
  const std::string rule = "applies " + symbol + " in each lane, as for the element's type";
  std::vector<Expression> plain = binary(symbol, operation);
  if (operation == Operator::subtract) plain.push_back({"-a", Operator::negate});
  add_operator(suite, symbol, rule, std::move(plain));

  std::vector<Expression> assigning{{"a " + symbol + "= b", operation, "V&"},
                                    {"(a " + symbol + "= b, a)", operation, "V&"}};
  if (operation <= Operator::divide)
    assigning.push_back(
        {"a " + symbol + "= y[0]", operation, "V&", Operand::vector, Operand::scalar});
  add_operator(suite, symbol + "=", rule + ", stores that, and returns its operand",
               std::move(assigning));
}

void add_step(Suite& suite, const std::string& symbol, Operator operation) {
  using enum Operand;
  add_operator(suite, symbol,
               "adds or subtracts 1 in each lane; the prefix form returns its operand, and the "
               "postfix form the old value",
               {{symbol + "a", operation, "V&", vector, one},
                {"(a" + symbol + ", a)", operation, "V&", vector, one},
                {"a" + symbol, Operator::first}});
}

}  // namespace

Suite make_suite() {
  Suite suite("vector", {.header = &header::hip_vector_types});
  for (const NamedType& element : elements) add_constructors(suite, element);
  using enum Operator;
  for (const auto& [symbol, operation] : {std::pair{"+", add},
                                          {"-", subtract},
                                          {"*", multiply},
                                          {"/", divide},
                                          {"%", remainder},
                                          {"&", bit_and},
                                          {"|", bit_or},
                                          {"^", bit_xor},
                                          {"<<", shift_left},
                                          {">>", shift_right}}) {
    add_arithmetic(suite, symbol, operation);
  }
  add_step(suite, "++", add);
  add_step(suite, "--", subtract);
  add_operator(suite, "~", "inverts every bit of each lane", {{"~a", complement}});
  add_operator(suite, "==", "true if and only if every lane is equal", binary("==", equal, "bool"));
  add_operator(suite, "!=", "true if and only if some lane is not equal",
               binary("!=", unequal, "bool"));
  return suite;
}

}  // namespace hipconform::vector
