#pragma once

#include "runner/cli/command.hpp"
#include "runner/supervisor/request.hpp"

namespace hipconform {

// --rocm, --cuda and --timeout.
void declare_toolchain_options(CLI::App& command, RunRequest& request);

// Those, and all other options that fill in a request, except --report and --resume.
void declare_request_options(CLI::App& command, RunRequest& request);

}  // namespace hipconform
