#pragma once

#include "suites/harness/device/buffer.hpp"
#include "suites/harness/device/session.hpp"
#include "suites/harness/sweep/layout.hpp"

namespace hipconform {

// A launch of the sweep's own kernel, in the session's `program`, on a list of cases. They lie at
// `operands`, packed one after another.
class CasesLaunch {
 public:
  CasesLaunch(const Sweep& sweep, Session& session, std::size_t program, DeviceAddress operands,
              std::uint32_t count);

  // Waits for what the kernel stores.
  std::vector<std::byte> results() const;

 private:
  Device& device_;
  const SweepLayout layout_;
  Buffer<std::uint32_t> column_;
  const Buffer<std::uint64_t> digests_;
  const Buffer<std::byte> results_;
};

// `count` cases from the sweep's inputs at quick depth, one after another and packed as its kernel
// takes them. They are spread evenly over the grids, and each lane has them in another order.
PackedValues sample_cases(const Sweep& sweep, std::uint64_t seed, std::size_t count);

}  // namespace hipconform
