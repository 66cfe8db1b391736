#pragma once

#include <span>

#include "runner/jit/compile_job.hpp"
#include "suites/harness/device/program.hpp"

// Reads what a compiler has said.
namespace hipconform {

// The log from its first error on, cut to a length that suits a report.
std::string abridged(std::string_view log);

// The indices of those programs of a job to whose lines the compiler's errors point.
std::vector<std::size_t> programs_named_in(std::string_view log, const CompileJob& job,
                                           std::span<const Program* const> programs);

}  // namespace hipconform
