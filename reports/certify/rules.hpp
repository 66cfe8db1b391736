#pragma once

// What a certified run must be. `certify` and `verify` apply the same rules.

#include <cstdint>
#include <string>
#include <vector>

#include "reports/gate/verdict.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

// The checks that a certified run must hold. A released list never changes: a new one is added
// beside it, so that old bundles still verify.
struct MustPassList {
  std::uint64_t version = 0;
  std::vector<std::string> ids;
  std::string sha256;
};

MustPassList newest_must_pass_list();
MustPassList must_pass_list(std::uint64_t version);  // Throws InputError if it is unknown.

// Why a run cannot be certified; empty if it can. The first needs no results.
std::vector<std::string> objections_to_setup(const Report& report);
std::vector<std::string> objections_to(const Report& report, const MustPassList& list);

// Throws InputError if there are any.
void refuse_to_certify(const std::vector<std::string>& objections);

// Waivers are written as an expectation file. Throws InputError for one without a real reason.
Expectations parse_waivers(std::string_view text, std::string_view source);

// As judge(), but a waiver that was not needed does no harm.
Verdict certified_verdict(const Report& report, const Expectations& waivers);

}  // namespace hipconform
