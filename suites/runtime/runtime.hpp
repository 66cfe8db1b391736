#pragma once

#include "base/text_template.hpp"
#include "suites/harness/suite.hpp"
#include "suites/runtime/exercise.hpp"

namespace hipconform::runtime {

Suite make_suite();

void add_indices(Suite& suite);
void add_features(Suite& suite);
void add_qualifiers(Suite& suite);
void add_host_checks(Suite& suite);

// One of the suite's embedded files.
std::string_view source_file(std::string_view name);

// A section of a .hip file, after the heads of them all, so that the suite is one compile.
Program program_of(std::string_view file, std::string_view section,
                   const Substitutions& values = {});

// The check of `name`, whose program is the section of that name.
Check& add_section(Suite& suite, std::string_view file, const std::string& name, Rule rule,
                   Step step);

}  // namespace hipconform::runtime
