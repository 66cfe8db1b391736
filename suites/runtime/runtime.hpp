#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "suites/check/check.hpp"
#include "suites/procedure/source.hpp"
#include "suites/runtime/exercise.hpp"

namespace hipconform::runtime {

std::vector<Check> index_checks();
std::vector<Check> feature_checks();
std::vector<Check> qualifier_checks();
std::vector<Check> host_checks();

// One of the suite's embedded files.
std::string source_file(std::string_view name);

// A section of a .hip file, after the heads of them all, so that the suite is one compile.
Program program_of(std::string_view file, std::string_view section,
                   std::initializer_list<Substitution> substitutions = {});

using Body = std::function<void(Session&, Tally&)>;

Body just_exercise(std::string kernel, Values (*values)(const Thread&));

// The check of `name`, whose program is the section of that name.
Check section_check(std::string_view file, std::string_view name, Rule rule, Body body);

decltype(Check::skip) skip_on_nvidia(std::string reason);

}  // namespace hipconform::runtime
