#pragma once

#include <string>
#include <vector>

#include "suites/fence/litmus.hpp"

namespace hipconform::fence {

// One shape in one placement: its fenced forms, which are judged, and the weakened twin, which
// shows whether this device, driven in this way, would have given a broken fence away.
struct Trial {
  std::string name;
  Placement placement;
  Threads twin;
  std::vector<Threads> forms;
};

}  // namespace hipconform::fence
