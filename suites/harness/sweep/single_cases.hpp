#pragma once

#include "suites/harness/device/session.hpp"
#include "suites/harness/sweep/sweep.hpp"

namespace hipconform {

// What the sweep's own kernel, in the session's `program`, stores for a list of cases. They lie at
// `operands`, packed one after another.
std::vector<std::byte> run_cases(const Sweep& sweep, Session& session, std::size_t program,
                                 DeviceAddress operands, std::uint32_t count);

}  // namespace hipconform
