#pragma once

namespace hipconform {

// A supervisor starts its own executable again as each of its workers. Every executable that runs
// checks calls this first in main(): in a worker it serves requests and never returns.
void serve_if_worker(int argc, const char* const* argv);

inline constexpr const char* worker_argument = "--internal-worker";

}  // namespace hipconform
