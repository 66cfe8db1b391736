#pragma once

#include <string>
#include <vector>

#include "suites/harness/litmus/litmus.hpp"

namespace hipconform::litmus {

// One shape in one placement: its fenced forms, which are judged, and the unfenced control, which
// shows whether this device, driven in this way, would have given a broken fence away.
struct LitmusTest {
  std::string name;
  Placement placement;
  Threads control;
  std::vector<Threads> forms;
};

}  // namespace hipconform::litmus
