#pragma once

// The ids of checks, and the filters that select them.

#include <string>
#include <vector>

namespace hipconform {

// "fp16" of "fp16/__hadd"
std::string suite_of(const std::string& id);

// Whether `filter` is this id, the name of its suite, or a glob that matches it.
bool matches_filter(const std::string& filter, const std::string& id);
bool matches_any_filter(const std::vector<std::string>& filters, const std::string& id);

// Of the ids of the checks that a run selects, in the catalogue's order.
std::string selection_sha256(const std::vector<std::string>& ids);

}  // namespace hipconform
