#pragma once

#include "reports/gate/expectations.hpp"
#include "reports/io/errors.hpp"
#include "runner/supervisor/request.hpp"

namespace hipconform {

// --device all: runs on every matching GPU at once. Each has its own report, named after its PCI
// address, and its own verdict. The status is 0 only if it is 0 for each.
ExitStatus run_on_all_devices(const RunRequest& request, const Expectations& expectations);

}  // namespace hipconform
