// Every operator and every cast, for every pair of types that it takes.
#include <fmt/core.h>

#include "suites/compiler/compiler.hpp"
#include "suites/numeric/expression/tree.hpp"

namespace hipconform::compiler {
namespace {

void add_binary(Suite& suite, const std::vector<ValueType>& pair) {
  const bool integers = !pair[0].is_floating() && !pair[1].is_floating();
  add_check(suite, "add", pair, {"a + b", "a - b"});
  add_check(suite, "multiply", pair, {"a * b"});
  std::vector<std::string> divisions{"a / b"};
  if (integers) divisions.emplace_back("a % b");
  add_check(suite, "divide", pair, divisions);
  add_check(suite, "compare", pair,
            {"a < b", "a <= b", "a > b", "a >= b", "a == b", "a != b", "a && b", "a || b"});
  if (integers) add_check(suite, "bits", pair, {"a & b", "a | b", "a ^ b"});
  if (integers) add_check(suite, "shift", pair, {"a << b", "a >> b"});
}

}  // namespace

void add_operators(Suite& suite) {
  for (const ValueType& first : expression::arithmetic_types) {
    std::vector<std::string> unary{"-a", "+a", "!a"};
    if (!first.is_floating()) unary.emplace_back("~a");
    add_check(suite, "unary", {first}, unary);
    for (const ValueType& second : expression::arithmetic_types) {
      add_binary(suite, {first, second});
      if (!expression::is_same(first, second)) {
        add_check(suite, "to_" + name_in_ids(second), {first},
                  {fmt::format("({})a", second.spelling)});
      }
    }
  }
}

}  // namespace hipconform::compiler
