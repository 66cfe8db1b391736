#pragma once

#include "suites/harness/suite.hpp"

// Plain C++, with no function of any header.
namespace hipconform::compiler {

Suite make_suite();

void add_operators(Suite& suite);
void add_idioms(Suite& suite);
void add_generated(Suite& suite);

// "i16", "f32", "bool"
std::string name_in_ids(const ValueType& type);

// The check STEM.TYPE.TYPE, with a sweep for each of `expressions` on operands of those types.
void add_check(Suite& suite, std::string_view stem, const std::vector<ValueType>& operands,
               const std::vector<std::string>& expressions);

}  // namespace hipconform::compiler
