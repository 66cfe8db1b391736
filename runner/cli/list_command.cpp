#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "reports/render/known_issues.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/run_options.hpp"
#include "suites/harness/device/amd_processors.hpp"

namespace hipconform {
namespace {

struct ListOptions {
  bool json = false;
  bool screen = false;
  bool known_issues = false;
  bool markdown = false;
  bool archs = false;
  std::vector<std::string> excludes;
  std::vector<std::string> filters;
  std::vector<std::string> checks;
};

std::string json_line(const Check& check) {
  nlohmann::ordered_json entry{{"id", check.id},
                               {"covers", check.covered_names()},
                               {"rule", {{"text", check.rule.text}, {"basis", check.rule.basis}}}};
  if (!check.sweeps.empty()) {
    const Signature& signature = check.sweeps.front().signature;
    for (const ValueType& type : signature.operands) entry["operands"].push_back(type.spelling);
    entry["result"] = spelling_of(signature.results);
  }
  return entry.dump();
}

std::string text_line(const Check& check) {
  const std::string covers = joined(check.covered_names(), ", ");
  const bool evident = covers.empty() || check.id.ends_with("/" + covers);
  return fmt::format("{:<34} {}{} [{}]", check.id, evident ? "" : covers + ": ", check.rule.text,
                     check.rule.basis);
}

ExitStatus list(const Catalogue& catalogue, const ListOptions& options) {
  std::vector<std::string> lines;
  for (const Check* check : catalogue.select(options.filters, options.excludes)) {
    lines.push_back(options.json ? json_line(*check) : text_line(*check));
  }
  print(stdout, options.json ? "[\n" + joined(lines, ",\n") + "\n]\n" : joined(lines, "\n") + "\n");
  return ExitStatus::conforms;
}

}  // namespace

Action declare_list(Options& command) {
  const auto options = std::make_shared<ListOptions>();
  command.flag("--json", "Print a JSON array of {id, covers, rule, ...}", options->json);
  command.flag("--screen", "List the checks that `screen` runs with the same filters",
               options->screen);
  command.flag("--known-issues", "List the known issues instead, the worst first",
               options->known_issues);
  command.flag("--markdown", "Print the known issues in full, as Markdown", options->markdown);
  command.require_with("--markdown", "--known-issues");
  command.flag("--archs", "List the emulator's processors and NVIDIA's usual ones instead",
               options->archs);
  declare_filter_option(command, options->filters);
  declare_exclude_option(command, options->excludes);
  declare_checks_option(command, options->checks);
  return [options](Catalogue shipped) {
    if (options->archs) {
      for (const AmdProcessor& processor : amd_processors)
        print(stdout, std::string(processor.name) + "\n");
      for (const unsigned sm : {70, 75, 80, 86, 89, 90, 100, 120})
        print(stdout, fmt::format("sm_{}\n", sm));
      return ExitStatus::conforms;
    }
    if (options->known_issues) {
      if (options->json || !options->filters.empty() || !options->excludes.empty())
        throw InputError("--known-issues cannot go with --json, --filter or --exclude");
      print(stdout, options->markdown ? issue_markdown() : issue_list());
      return ExitStatus::conforms;
    }
    const Catalogue catalogue = with_checks_in(options->checks, std::move(shipped));
    return options->screen ? list(catalogue.for_screening(), *options) : list(catalogue, *options);
  };
}

}  // namespace hipconform
