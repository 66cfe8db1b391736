#pragma once

#include <functional>

#include "base/errors.hpp"
#include "runner/cli/options.hpp"
#include "suites/harness/catalogue.hpp"

namespace hipconform {

// What a command does, once its options are parsed.
using Action = std::function<ExitStatus(Catalogue)>;

// A command declares its options on `command`, and gives the action that reads them.
using Declaration = Action(Options& command);

Declaration declare_run;
Declaration declare_screen;
Declaration declare_list;
Declaration declare_golden;
Declaration declare_explain;
Declaration declare_repro;
Declaration declare_fixes;
Declaration declare_mutate;
Declaration declare_doctor;
Declaration declare_merge;
Declaration declare_diff;
Declaration declare_compare;
Declaration declare_render;
Declaration declare_certify;
Declaration declare_verify;

}  // namespace hipconform
