#pragma once

// The parts that html_page() is made of.

#include <span>

#include "base/embedded.hpp"
#include "reports/gate/verdict.hpp"
#include "reports/render/html.hpp"
#include "reports/render/markup.hpp"

namespace hipconform {

std::span<const EmbeddedFile> page_files();

Markup coverage_table(const Report& report, const ApiCoverage& api);

// These are empty if no check has such data.
Markup accuracy_plot(const Report& report);
Markup litmus_plots(const Report& report);
Markup failure_map_figure(const CheckResult& check);

// Every check, with its rule and evidence, under a search box.
Markup check_list(const Report& report, const Verdict& verdict, std::string_view known_label);

// A link to the check's place in check_list().
Markup link_to(const Report& report, const CheckResult& check);

}  // namespace hipconform
