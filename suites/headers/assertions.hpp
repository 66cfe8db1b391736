#pragma once

#include <string_view>
#include <vector>

#include "suites/harness/assertions.hpp"
#include "suites/headers/headers.hpp"

namespace hipconform::headers {

// The assertions under the heading [`section`] in assertions.txt.
std::vector<Assertion> listed_assertions(std::string_view section);

// As hipconform::assertion_check(), with the questions of traits.hip.
Check traits_check(Rule rule, const AssertionGroups& groups);

}  // namespace hipconform::headers
