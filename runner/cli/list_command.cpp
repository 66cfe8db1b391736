#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/run_options.hpp"

namespace hipconform {
namespace {

struct ListOptions {
  bool json = false;
  bool screen = false;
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
  for (const Check* check : catalogue.select(options.filters)) {
    lines.push_back(options.json ? json_line(*check) : text_line(*check));
  }
  print(stdout, options.json ? "[\n" + joined(lines, ",\n") + "\n]\n" : joined(lines, "\n") + "\n");
  return ExitStatus::conforms;
}

}  // namespace

Action declare_list(Options& command) {
  const auto options = std::make_shared<ListOptions>();
  command.flag("--json", "An array of {id, covers, rule, ...}", options->json);
  command.flag("--screen", "The checks that `screen` runs with the same filters", options->screen);
  declare_filter_option(command, options->filters);
  declare_checks_option(command, options->checks);
  return [options](Catalogue shipped) {
    const Catalogue catalogue = with_checks_in(options->checks, std::move(shipped));
    return options->screen ? list(catalogue.for_screening(), *options) : list(catalogue, *options);
  };
}

}  // namespace hipconform
