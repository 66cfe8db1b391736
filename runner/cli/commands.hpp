#pragma once

#include "runner/cli/command.hpp"

namespace hipconform {

Declaration declare_run;
Declaration declare_list;
Declaration declare_golden;
Declaration declare_repro;
Declaration declare_mutate;
Declaration declare_doctor;
Declaration declare_merge;
Declaration declare_diff;
Declaration declare_render;
Declaration declare_certify;
Declaration declare_verify;

}  // namespace hipconform
