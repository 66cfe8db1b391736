#pragma once

#include <string>
#include <vector>

#include "suites/check/check.hpp"
#include "suites/fence/kernel.hpp"
#include "suites/fence/trial.hpp"

namespace hipconform {}

namespace hipconform::fence {

// The trials of one check.
struct Arena {
  std::string name;
  Rule rule;
  std::vector<Trial> trials;
  Mode mode = Mode::usual;
};

std::vector<Arena> arenas();

std::vector<Check> inspection_checks();

}  // namespace hipconform::fence
