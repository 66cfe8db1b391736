#pragma once

#include "runner/supervisor/observer.hpp"
#include "runner/supervisor/request.hpp"
#include "suites/harness/catalogue.hpp"

namespace hipconform {

// Runs the checks that `request` selects, writes the report if it names one, and gives it back.
// Throws InputError for a mistake in the request, before any check runs, and std::runtime_error if
// there is no device or no working toolchain. The executable must call serve_if_worker().
Report run_checks(const Catalogue& catalogue, const RunRequest& request, RunObserver& observer);

}  // namespace hipconform
