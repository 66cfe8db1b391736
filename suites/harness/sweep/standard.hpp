#pragma once

#include "suites/harness/device/platform.hpp"
#include "suites/numeric/bounds.hpp"

namespace hipconform {

// Whose promises results are held to.
struct Standard {
  Vendor vendor = Vendor::amd;
  Profile profile = Profile::portable;
  Relaxations relaxations;

  const Bounds& bounds_in(const Tolerance& tolerance) const {
    if (vendor == Vendor::nvidia) return tolerance.nvidia;
    return profile == Profile::portable ? tolerance.amd_portable : tolerance.amd;
  }
};

inline Standard standard_of(Vendor vendor, const RunSettings& settings) {
  return {vendor, settings.profile, relaxations_of(settings)};
}

inline Standard standard_of(const Platform& platform) {
  return standard_of(platform.vendor, platform.settings);
}

}  // namespace hipconform
