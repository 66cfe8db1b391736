#pragma once

#include "suites/harness/catalogue.hpp"

namespace hipconform {

// A supervisor starts its own executable again as each of its workers. Every executable that runs
// checks calls this first in main(): in a worker it serves requests and never returns.
// `make_catalogue` must give the checks that the supervisor has.
void serve_if_worker(int argc, const char* const* argv, MakeCatalogue make_catalogue);

inline constexpr const char* worker_argument = "--internal-worker";

}  // namespace hipconform
