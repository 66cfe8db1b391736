#pragma once

#include <random>

namespace hipconform {

// The standard fixes this generator's output, but not that of its distributions: use it raw.
using Random = std::mt19937_64;

}  // namespace hipconform
