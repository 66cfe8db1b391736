#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::headers {

Suite make_suite();

// Whether the headers build, however a program includes them.
void add_builds(Suite& suite);
// Whether they declare what the API surface lists: types, signatures and opt-out macros.
void add_declarations(Suite& suite);

// One of this suite's embedded files.
std::string suite_file(std::string_view name);

}  // namespace hipconform::headers
