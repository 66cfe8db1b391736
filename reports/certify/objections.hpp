#pragma once

// Why a run cannot be certified, whatever its verdict. Each list is empty if it can.

#include <string>
#include <vector>

#include "reports/gate/must_pass.hpp"

namespace hipconform {

using Objections = std::vector<std::string>;

// This needs no results, and of the environment only the variables and the kinds of target and
// headers.
Objections objections_to_setup(const Report& report);

// Computes again all that follows from the rest of the report or from the list.
Objections objections_to(const Report& report, const MustPassList& list);

// Throws InputError if there are any.
void refuse_to_certify(const Objections& objections);

}  // namespace hipconform
