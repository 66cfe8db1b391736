#pragma once

#include <map>
#include <span>

#include "suites/harness/check.hpp"

namespace hipconform {

// By a check's id: the types that its result may have, where they are not just its oracle's.
using PermittedTypes = std::map<std::string, std::vector<std::string>>;

// That the first sweep of each of `checks` gives the type that its signature names. A sweep itself
// converts its result, and so cannot tell `int` from `unsigned`.
Check result_types_check(std::span<const Check> checks, const PermittedTypes& permitted = {});

}  // namespace hipconform
