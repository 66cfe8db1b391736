#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "reports/gate/verdict.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

// The ids of the checks that cover each name of a header.
using ChecksByName = std::map<std::string, std::set<std::string>>;
// By header.
using ApiCoverage = std::map<std::string, ChecksByName>;

// An optional feature, and whether the run found it: "supported", "not supported", ...
struct FeatureSupport {
  std::string feature;
  std::string support;

  bool operator==(const FeatureSupport&) const = default;
};

// Who vouches for a report, and against what.
struct Attestation {
  std::string vendor;
  std::string key_sha256;
  std::uint64_t must_pass_version = 0;
  std::vector<FeatureSupport> features;
};

// One page that needs no other file and no network. With an attestation it is a certificate: known
// failures are then waivers, and all that did not pass is listed at the top.
std::string html_page(const Report& report, const Verdict& verdict, const ApiCoverage& api,
                      const std::optional<Attestation>& attestation = std::nullopt);

}  // namespace hipconform
