#pragma once

#include "suites/numeric/fast_path.hpp"
#include "suites/numeric/oracle.hpp"

// Makes an oracle from a function on the host's integers.
namespace hipconform::oracle {

template <class Integer>
constexpr ValueType type_of() {
  if (std::is_signed_v<Integer>) return sizeof(Integer) == 4 ? type::i32 : type::i64;
  return sizeof(Integer) == 4 ? type::u32 : type::u64;
}

// `reference` is the definition. `fast` gives the same in a form that vectorises.
template <class Result, class... Operand, class Definition, class Fast>
Oracle integer_function(const std::string& name, Definition reference, Fast fast) {
  const auto on_bits = [reference]<std::size_t... K>(const Operands& x, std::index_sequence<K...>) {
    return static_cast<UnsignedOf<Result>>(reference(static_cast<Operand>(x[K])...));
  };
  return exactly({.name = name,
                  .result = type_of<Result>(),
                  .operands = {type_of<Operand>()...},
                  .reference =
                      [on_bits](const Operands& x) {
                        return numeric::Result{on_bits(x, std::index_sequence_for<Operand...>{})};
                      },
                  .fast = fast_path<Result, Operand...>(fast)});
}

// For a definition that vectorises as it stands.
template <class Result, class... Operand, class Definition>
Oracle integer_function(const std::string& name, Definition reference) {
  return integer_function<Result, Operand...>(name, reference, reference);
}

}  // namespace hipconform::oracle
