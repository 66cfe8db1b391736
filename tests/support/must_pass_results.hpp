#pragma once

#include "reports/gate/must_pass.hpp"

namespace hipconform::testing {

// A made-up pass with all that the row asks for.
CheckResult pass_for(const MustPassCheck& row);

}  // namespace hipconform::testing
