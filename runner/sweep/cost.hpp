#pragma once

#include "runner/sweep/case_table.hpp"

namespace hipconform {

// Whether every result is read back. Digests cover every case, so they cannot serve where the
// profile leaves some out.
bool reads_all_back(const Sweep& sweep, const RunSettings& settings);

// Roughly what one of the device's cases costs the host, in seconds of one core, if no digest is
// cached. `keyed` says whether the grid has a row key.
double host_seconds_per_case(const Sweep& sweep, const RunSettings& settings, bool keyed);

}  // namespace hipconform
