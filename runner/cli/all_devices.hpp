#pragma once

#include "base/errors.hpp"
#include "reports/gate/expectations.hpp"
#include "runner/supervisor/request.hpp"
#include "suites/harness/catalogue.hpp"

namespace hipconform {

// --device all: runs on every matching GPU at once. Each has its own report, named after its PCI
// address, and its own verdict. The status is 0 only if it is 0 for each.
ExitStatus run_on_all_devices(const Catalogue& catalogue, const RunRequest& request,
                              const Expectations& expectations);

// The reports that an earlier run wrote under this name, since a GPU of that run may be gone.
void claim_reports_of_all_devices(const std::filesystem::path& report);

}  // namespace hipconform
