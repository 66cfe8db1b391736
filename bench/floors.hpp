#pragma once

#include "runner/supervisor/setup.hpp"
#include "suites/numeric/math/sleef.hpp"

namespace hipconform::bench {

// Seconds for all 2^32 sums of two halves, with none of the product's engine.
struct Floors {
  double digest_kernel;
  std::optional<double> on_every_unit;  // The same by each compute unit alone. Not on the emulator.
  double golden_loop;                   // AVX2, on every core.
  double copy_back;                     // Computing the sums and copying them to pinned memory.
  double compare;                       // With golden values, as they are computed.
};

// Throws if the device and the host disagree, since the times would then be of other work.
Floors measure_floors(const Setup& setup);

// The seconds that all cores take to put every float through `function`, and do nothing else.
double time_sleef(sleef::Unary* function);

}  // namespace hipconform::bench
