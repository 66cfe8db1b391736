#include "suites/compiler/compiler.hpp"

#include <fmt/core.h>

#include "suites/harness/sweep/expression_sweep.hpp"
#include "suites/numeric/expression/text.hpp"

namespace hipconform::compiler {
namespace {

const Rule as_cpp_says{"the expression has the value that C++ gives it, wherever that is defined",
                       "C++, IEEE 754"};

}  // namespace

std::string name_in_ids(const ValueType& type) {
  if (type.is_bool()) return "bool";
  if (type.is_floating()) return fmt::format("f{}", type.bits());
  return fmt::format("{}{}", type.integer_format().is_signed ? 'i' : 'u', type.bits());
}

void add_check(Suite& suite, std::string_view stem, const std::vector<ValueType>& operands,
               const std::vector<std::string>& expressions) {
  std::string name(stem);
  for (const ValueType& type : operands) name += "." + name_in_ids(type);
  std::vector<Sweep> sweeps;
  sweeps.reserve(expressions.size());
  for (const std::string& text : expressions)
    sweeps.push_back(sweep_of(expression::parse(text, operands)));
  suite.sweeps(name, as_cpp_says, std::move(sweeps));
}

Suite make_suite() {
  Suite suite("compiler");
  add_operators(suite);
  add_idioms(suite);
  add_generated(suite);
  return suite;
}

}  // namespace hipconform::compiler
