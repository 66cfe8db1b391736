#pragma once

// The parts that html_page() is made of.

#include "reports/gate/verdict.hpp"
#include "reports/render/findings.hpp"
#include "reports/render/html.hpp"
#include "reports/render/markup.hpp"

namespace hipconform {

// "page.css" or "page.js"
Markup page_file(const std::string& name);

// With the style sheet, and a policy that lets it load nothing.
std::string whole_page(const std::string& title, const Markup& body);

Markup certificate(const Report& report, const Verdict& verdict,
                   const std::vector<Finding>& findings,
                   const std::optional<Attestation>& attestation);

// For the certificate: the first findings that need attention, and the others in brief.
Markup urgent_causes(const Verdict& verdict, const std::vector<Finding>& findings);
Markup causes_by_severity(const Verdict& verdict, const std::vector<Finding>& findings,
                          bool certified);

// Between them, these name every check that did not pass.
Markup cause_list(const std::vector<Finding>& findings, bool certified);
Markup unjudged_list(const std::vector<Finding>& findings);

// `text`, with what is between backquotes as code.
Markup with_code(std::string_view text);

Markup coverage_table(const Report& report, const ApiCoverage& api);

// From 0 to 1, and above 0 for any count that is: one case in a billion must still show.
double log_share(std::uint64_t count, std::uint64_t max_count);
Markup bar(double share, std::string_view style);

// These are empty if no check has such data.
Markup unit_map(const Report& report);
Markup accuracy_plot(const Report& report);
Markup litmus_plots(const Report& report);
Markup failure_map_figure(const CheckResult& check);

// Every check, with its rule and evidence, under a search box.
Markup check_list(const Report& report, const Verdict& verdict, std::string_view known_label);

// A link to the check's place in check_list().
Markup link_to(const CheckResult& check);

}  // namespace hipconform
