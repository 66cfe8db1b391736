#pragma once

#include "reports/gate/must_pass.hpp"
#include "suites/harness/catalogue.hpp"

namespace hipconform {

// A row for each check. Where only running it shows how many cases it has, the row takes the least
// that `reports` and `earlier` show. Throws InputError if neither has a
// figure, or if a report is not of exhaustive depth and seed 1.
std::vector<MustPassCheck> must_pass_rows(const Catalogue& catalogue,
                                          const std::vector<Report>& reports,
                                          const MustPassList& earlier);

}  // namespace hipconform
