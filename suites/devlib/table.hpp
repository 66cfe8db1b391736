#pragma once

#include <string>
#include <vector>

#include "suites/check/check.hpp"
#include "suites/sweep/fast_path.hpp"

namespace hipconform {}

namespace hipconform::devlib {

// Collects the checks of the devlib suite, one call a row.
class Table {
 public:
  // The check devlib/NAME, which covers NAME. A name of the device libraries is skipped on NVIDIA.
  Check& add(const std::string& name, Check check);
  // NAME(a, ...) against `golden`. `overload` is a further call that must give the same.
  Check& function(const std::string& name, const Rule& rule, const ValueRule& golden,
                  const InputSet& inputs, const std::string& overload = {});

  std::vector<Check> take() { return std::move(checks_); }

 private:
  std::vector<Check> checks_;
};

// One for each family of functions.
void add_bit_functions(Table& table);
void add_float_functions(Table& table);
void add_integer_arithmetic(Table& table);
void add_procedures(Table& table);

void skip_on_nvidia(Check& check);
std::string device_source(std::string_view file);

template <class Integer>
constexpr ValueType type_of() {
  if (std::is_signed_v<Integer>) return sizeof(Integer) == 4 ? type::i32 : type::i64;
  return sizeof(Integer) == 4 ? type::u32 : type::u64;
}

// `plain` is the definition. `fast` gives the same in a form that vectorises.
template <class Result, class... Operand, class Plain, class Fast>
ValueRule integer_rule(const std::string& name, Plain plain, Fast fast) {
  const Signature signature{type_of<Result>(), {type_of<Operand>()...}};
  const auto on_bits = [plain]<std::size_t... K>(const Operands& x, std::index_sequence<K...>) {
    return static_cast<UnsignedOf<Result>>(plain(static_cast<Operand>(x[K])...));
  };
  return {.name = name + " " + short_name(signature.operands[0]),
          .signature = signature,
          .plain =
              [on_bits](const Operands& x) {
                return golden::Result{on_bits(x, std::index_sequence_for<Operand...>{})};
              },
          .fast = fast_path<Result, Operand...>(fast)};
}

// For a definition that vectorises as it stands.
template <class Result, class... Operand, class Plain>
ValueRule integer_rule(const std::string& name, Plain plain) {
  return integer_rule<Result, Operand...>(name, plain, plain);
}

}  // namespace hipconform::devlib
