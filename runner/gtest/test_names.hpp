#pragma once

#include <string>

namespace hipconform {

// The part of an id after its suite, as an identifier: ':', '-' and '*' mean something in
// --gtest_filter. "fp16/__half::operator-=" gives "__half_operator_minus_eq".
std::string test_name_of(const std::string& id);

}  // namespace hipconform
