#pragma once

#include "base/errors.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/file_options.hpp"
#include "runner/supervisor/request.hpp"

namespace hipconform {

// Sets aside the files that an earlier --device all wrote in the place of `output`.
void claim_outputs_of_all_devices(const std::filesystem::path& output);

// How the run of each device is judged and shown.
struct Presentation {
  Expectations expectations;
  RenderedFiles files;
  Verbosity verbosity = Verbosity::normal;
  std::vector<std::string> checks_paths;
};

// --device all: runs on every matching GPU at once. Each has its own files, named after its PCI
// address, and its own verdict. The status is 0 only if it is 0 for each.
ExitStatus run_on_all_devices(const Catalogue& catalogue, const RunRequest& request,
                              const Presentation& presentation);

}  // namespace hipconform
