#pragma once

// What a certified run must show. `certify` and `verify` apply the same rules.

#include <string>
#include <vector>

#include "reports/gate/must_pass.hpp"
#include "reports/gate/verdict.hpp"
#include "reports/render/html.hpp"

namespace hipconform {

// What `list` requires of a check. List 1 has only ids, and its checks have not changed since, so
// for them list 2 gives the rest. Null if `list` has no such check.
const MustPassCheck* requirement_of(const std::string& id, const MustPassList& list);

// Waivers are written as an expectation file, of which only the entries count. Throws InputError
// for one without a real reason, and for one that would excuse any number of a sweep's cases.
Expectations parse_waivers(std::string_view text, std::string_view source,
                           const MustPassList& list);

// As judge(), but a waiver that was not needed does no harm, and a required check that was not
// judged needs one.
Verdict certified_verdict(const Report& report, const Expectations& waivers,
                          const MustPassList& list);

// In order of name.
std::vector<FeatureSupport> optional_features(const Report& report, const MustPassList& list);

// "Optional: sharing with OpenGL: supported", a line for each.
std::string feature_lines(const std::vector<FeatureSupport>& features);

}  // namespace hipconform
