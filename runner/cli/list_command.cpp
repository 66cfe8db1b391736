#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <memory>
#include <nlohmann/json.hpp>

#include "reports/render/plain_text.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/supervisor/plan.hpp"

namespace hipconform {
namespace {

struct ListOptions {
  bool json = false;
  std::vector<std::string> filters;
};

std::string json_line(const Check& check) {
  nlohmann::ordered_json entry{{"id", check.id},
                               {"covers", check.covers},
                               {"rule", {{"text", check.rule.text}, {"basis", check.rule.basis}}}};
  if (!check.sweeps.empty()) {
    const Signature& signature = check.sweeps.front().signature;
    for (const ValueType& type : signature.operands) entry["operands"].push_back(type.spelling);
    entry["result"] = signature.result.spelling;
  }
  return entry.dump();
}

std::string text_line(const Check& check) {
  const std::string covers = joined(check.covers, ", ");
  const bool evident = covers.empty() || check.id.ends_with("/" + covers);
  return fmt::format("{:<34} {}{} [{}]", check.id, evident ? "" : covers + ": ", check.rule.text,
                     check.rule.basis);
}

ExitStatus list(const ListOptions& options) {
  std::vector<std::string> lines;
  for (const Check* check : select_checks(options.filters)) {
    lines.push_back(options.json ? json_line(*check) : text_line(*check));
  }
  print(stdout, options.json ? "[\n" + joined(lines, ",\n") + "\n]\n" : joined(lines, "\n") + "\n");
  return ExitStatus::conforms;
}

}  // namespace

Action declare_list(CLI::App& command) {
  const auto options = std::make_shared<ListOptions>();
  command.add_flag("--json", options->json, "An array of {id, covers, rule, ...}");
  command.add_option("--filter", options->filters, "An id, a suite or a glob; repeatable (all)")
      ->type_name("GLOB")
      ->allow_extra_args(false);
  return [options] { return list(*options); };
}

}  // namespace hipconform
