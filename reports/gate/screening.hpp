#pragma once

#include "reports/gate/verdict.hpp"

namespace hipconform {

// The verdict on a card, from a report of `screen`. `obstacle` is what would leave a run with no
// verdict. Expectations give reasons for what is wrong on every unit, and change nothing else.
Verdict judge_screening(const Report& report, const Expectations& expectations,
                        std::optional<std::string> obstacle);

}  // namespace hipconform
