#pragma once

#include "suites/harness/device/session.hpp"
#include "suites/harness/sweep/sweep.hpp"
#include "suites/numeric/expression/reduction.hpp"

namespace hipconform::compiler {

struct WrongResult {
  Operands operands;
  Bits actual;
  bool is_certain;  // The emulator's slack in an approximate instruction does not explain it.
};

// Runs the cases with the sweep's kernel, which is in the session's `program`.
std::vector<WrongResult> wrong_results(const Sweep& sweep, const std::vector<Operands>& cases,
                                       Session& session, std::size_t program);

// An instance, and the wrong result that the device gives for it.
struct Fault {
  expression::Instance instance;
  Bits actual;
};

// Builds ever smaller forms of the expression for as long as one still fails, and then simplifies
// the case. `program` is that of the fault's own expression.
Fault shrunk(Fault fault, Session& session, std::size_t program);

}  // namespace hipconform::compiler
