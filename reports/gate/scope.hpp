#pragma once

#include <map>
#include <string>
#include <vector>

#include "reports/json/json.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

// The runs that an expectation applies to. Each key ("arch", "toolchain", "version", "headers",
// "target", "profile") lists patterns, of which one must match; "options" is the exact list of
// --option flags. A key that is left out matches every run.
using Scope = std::map<std::string, std::vector<std::string>>;

// The narrowest scope that holds this run.
Scope scope_of(const Report& report);

// Each key of `scope` that shuts out the run whose scope_of() is `run`, in words.
std::vector<std::string> misfits(const Scope& scope, const Scope& run);

inline bool holds(const Scope& scope, const Scope& run) { return misfits(scope, run).empty(); }

// The keys in the member "scope" of `object`, if it has one, replace those of `inherited`.
Scope scope_in(const Json& object, Scope inherited);

// The keys in which `scope` differs from `inherited`.
Json write_scope(const Scope& scope, const Scope& inherited);

}  // namespace hipconform
