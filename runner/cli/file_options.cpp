#include "runner/cli/file_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "reports/render/formats.hpp"
#include "runner/cli/console.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  if (fs::exists(one, ignored)) {
    return fs::is_regular_file(one, ignored) && fs::equivalent(one, other, ignored);
  }
  return fs::absolute(one).lexically_normal() == fs::absolute(other).lexically_normal();
}

// A file that is named auto stays a file, as it was for hip-conform 0.1.
bool is_auto(const std::string& layer) {
  std::error_code ignored;
  return layer == "auto" && !fs::is_regular_file(layer, ignored);
}

}  // namespace

void ExpectOptions::declare(Options& command) {
  command.each_value(
      {"--expect", "auto|FILE",
       "Accept the shipped known issues, or the failures in an expectation file; repeatable"},
      [this](const std::string& layer) {
        if (layer.empty()) throw InputError("--expect needs auto or the name of a file");
        layers.push_back(layer);
      });
}

void ExpectOptions::declare_update(Options& command) {
  command.flag("--update-expect",
               "Create or update the last --expect file, so that it accepts this run", update);
  command.require_with("--update-expect", "--expect");
}

Expectations ExpectOptions::read(const Catalogue& catalogue, const Report& report) const {
  Expectations all;
  if (layers.empty()) return all;
  std::vector<std::string> ids = ids_of(catalogue.select({}));
  for (const CheckResult& check : report.checks) {
    if (catalogue.find(check.id) == nullptr) ids.push_back(check.id);
  }
  for (const std::string& layer : layers) {
    if (update && layer == file_to_update() && !fs::exists(layer)) continue;
    all =
        all.under(is_auto(layer) ? Expectations::of_known_issues() : read_expectations(layer, ids));
  }
  return all;
}

const std::string& ExpectOptions::file_to_update() const {
  const auto last_first = std::views::reverse(layers);
  const auto last = std::ranges::find_if_not(last_first, is_auto);
  if (last == last_first.end())
    throw InputError("--update-expect needs a file: add --expect FILE, which lies over auto");
  return *last;
}

void ExpectOptions::update_file(const Catalogue& catalogue, const Report& report) const {
  ExpectOptions lower{layers};
  std::erase(lower.layers, file_to_update());
  update_expectations(file_to_update(), report, lower.read(catalogue, report));
}

void RenderedFiles::declare(Options& command) {
  command.value({"--html", "FILE", "Write the result as one self-contained HTML page"}, html);
  command.value({"--junit", "FILE", "Write the result as JUnit XML, for a CI system's test view"},
                junit);
  command.value(
      {"--markdown", "FILE", "Write a summary in Markdown, for a CI job or a pull request"},
      markdown);
}

std::vector<std::string> RenderedFiles::paths() const {
  std::vector<std::string> all{html, junit, markdown};
  std::erase(all, "");
  return all;
}

void RenderedFiles::write(const Report& report, const Verdict& verdict,
                          const Catalogue& catalogue) const {
  if (!html.empty()) write_output(html, html_page(report, verdict, api_coverage(catalogue)));
  if (!junit.empty()) write_output(junit, junit_xml(report, verdict));
  if (!markdown.empty()) write_output(markdown, markdown_summary(report, verdict));
}

void claim_outputs(const std::vector<std::string>& outputs, std::vector<std::string> inputs) {
  std::erase(inputs, "");
  for (const std::string& output : outputs) {
    if (output.empty()) continue;
    for (const std::string& input : inputs) {
      if (!is_same_file(output, input)) continue;
      throw InputError(fmt::format("writing {} would overwrite {}", output, input));
    }
    require_writable(output);
    inputs.push_back(output);
  }
  for (const std::string& output : outputs) {
    if (!output.empty()) claim_output(output);
  }
}

void write_output(const std::string& path, const std::string& text) {
  if (path != "-") {
    write_file_atomically(path, text);
    remove_set_aside(path);
  } else {
    print(stdout, text);
  }
}

ApiCoverage api_coverage(const Catalogue& catalogue) {
  ApiCoverage coverage;
  for (const ApiItem& item : api_surface()) {
    auto& ids = coverage[std::string(item.header)][std::string(item.name)];
    for (const Check& check : catalogue.checks()) {
      if (check.covers_item(item)) ids.insert(check.id);
    }
  }
  return coverage;
}

}  // namespace hipconform
