#pragma once

#include <vector>

#include "suites/check/check.hpp"

namespace hipconform {

// Whether the headers declare what the API surface lists: types, signatures and switches.
std::vector<Check> header_declaration_checks();

}  // namespace hipconform
