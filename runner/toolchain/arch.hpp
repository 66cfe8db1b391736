#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "suites/harness/device/platform.hpp"

namespace hipconform {

inline constexpr std::string_view default_emulated_arch = "gfx1100";

struct Arch {
  Vendor vendor = Vendor::amd;
  std::string processor;              // "gfx90a", "sm_90"
  std::vector<std::string> features;  // "sramecc+", "xnack-", sorted

  // "gfx90a:sramecc+:xnack-"
  std::string name() const;
  // Whether a device of arch `device` is one that this arch asks for.
  bool accepts(const Arch& device) const;
};

// Takes any case and any order of features. Throws InputError if it cannot be an arch.
Arch parse_arch(std::string_view text);

// Throws InputError, with the nearest names, unless the processor is among those `known`.
void require_known(const Arch& arch, const std::vector<std::string>& known,
                   std::string_view knower);

// The lanes of a wave in code built with these options.
unsigned wave_size_of(const Arch& arch, const std::vector<std::string>& options);

}  // namespace hipconform
