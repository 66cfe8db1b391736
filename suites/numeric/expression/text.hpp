#pragma once

#include "suites/numeric/expression/tree.hpp"

// Expressions as text.
namespace hipconform::expression {

// Gives the function that a call names, or null.
using Functions = std::function<const GoldenFunction*(const std::string& name)>;

// C++'s operators, casts and literals, on the operands a to d. Throws Error, which says where in
// the text the mistake is.
Expression parse(std::string_view text, std::vector<ValueType> operands,
                 const Functions& functions = {});

// The same syntax over the real numbers, with no casts and no operators on bits. It has `pi`, and
// the functions of real_function_names().
Expression parse_formula(std::string_view text, std::vector<ValueType> operands);

// Device code, which parse() reads back as the same tree.
std::string source_of(const Node& node);

// For people. Each operand has its type before it, as in "(short)a / (short)b".
std::string typed_source_of(const Node& node);

// "short a, short b: a / b", and the way back.
std::string declaration_of(const Expression& expression);
Expression parse_declaration(std::string_view text);

}  // namespace hipconform::expression
