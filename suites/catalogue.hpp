#pragma once

#include "suites/harness/catalogue.hpp"

namespace hipconform {

// Every check of every suite.
Catalogue shipped_catalogue();

}  // namespace hipconform
