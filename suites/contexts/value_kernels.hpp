#pragma once

#include "base/text_template.hpp"
#include "suites/contexts/constants.hpp"
#include "suites/harness/device/platform.hpp"
#include "suites/harness/device/program.hpp"
#include "suites/harness/device/shared_types.hpp"

// After the types that it uses.
#include "suites/contexts/values_layout.h"

// Fills in values.hip for a sweep.
namespace hipconform::contexts {

// The kernels are this and "_blocks", "_uniform", "_loop" or "_constants".
std::string kernel_stem(const Sweep& sweep);

Program context_program(const Sweep& sweep, const Platform& platform);

// How many cases the constants kernel has for a call. Those of one call follow those of the one
// before.
inline std::size_t cases_of(const ConstantCall& call) {
  return call.is_all_constant ? 1 : hc::constant_threads;
}

// The call's operand words as device code. Its unknown bits come from case `first` of the array w.
std::string words_of(const ConstantCall& call, std::size_t first);

// Sets ARRAYS and ELEMENTS, with which a loop reads its operands.
void add_arrays(const Sweep& sweep, Substitutions& values);

// The operands of `cases` as the loop kernel takes them.
PackedValues as_arrays(const Sweep& sweep, const PackedValues& cases);

// One for each kernel. It makes results wrong in that kernel alone.
std::vector<GenericMutant> context_mutants(const Sweep& sweep, std::size_t program);

}  // namespace hipconform::contexts
