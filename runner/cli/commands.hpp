#pragma once

#include "runner/cli/command.hpp"

namespace hipconform {

Declaration declare_run;
Declaration declare_list;
Declaration declare_golden;
Declaration declare_doctor;

}  // namespace hipconform
