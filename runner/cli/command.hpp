#pragma once

#include <functional>

#include "reports/io/errors.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): CLI11's own name.
namespace CLI {
class App;
}

namespace hipconform {

// What a command does, once its options are parsed.
using Action = std::function<ExitStatus()>;

// A command declares its options on `command`, and gives the action that reads them.
using Declaration = Action(CLI::App& command);

}  // namespace hipconform
