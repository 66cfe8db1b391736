#pragma once

#include "runner/cli/options.hpp"
#include "runner/supervisor/request.hpp"

namespace hipconform {

void declare_flags_option(Options& command, std::vector<std::string>& flags);

void declare_checks_option(Options& command, std::vector<std::string>& paths);
Catalogue with_checks_in(const std::vector<std::string>& paths, Catalogue shipped);

void declare_filter_option(Options& command, std::vector<std::string>& filters);
void declare_exclude_option(Options& command, std::vector<std::string>& excludes);

// --rocm, --cuda and --timeout.
void declare_toolchain_options(Options& command, RunRequest& request);

// --headers, --compiler and --option.
void declare_build_options(Options& command, RunRequest& request);

// Those, and all other options that fill in a request, except --report and --resume.
void declare_request_options(Options& command, RunRequest& request);

}  // namespace hipconform
