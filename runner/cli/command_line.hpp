#pragma once

#include "suites/harness/catalogue.hpp"

namespace hipconform {

// All that main() does, for the checks that `make_catalogue` gives. Returns the exit status.
int run_command_line(int argc, char** argv, MakeCatalogue make_catalogue);

}  // namespace hipconform
