#pragma once

// What the commands that work on files share.

#include <string>
#include <vector>

#include "reports/gate/expectations.hpp"
#include "reports/render/html.hpp"
#include "suites/harness/catalogue.hpp"

namespace hipconform {

// None if `path` is empty. A "pass" pin must name a check of the catalogue, or one of `report`.
Expectations expectations_in(const std::string& path, const Catalogue& catalogue,
                             const Report& report = {});

// Throws InputError if an output cannot be written, or is an input or another output. Empty names
// are passed over. Otherwise each is claimed, as by claim_output().
void claim_outputs(const std::vector<std::string>& outputs, std::vector<std::string> inputs);

// Writes an output that was claimed. "-" is standard output.
void write_output(const std::string& path, const std::string& text);

ApiCoverage api_coverage(const Catalogue& catalogue);

}  // namespace hipconform
