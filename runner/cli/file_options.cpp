#include "runner/cli/file_options.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/files.hpp"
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

}  // namespace

Expectations expectations_in(const std::string& path, const Catalogue& catalogue,
                             const Report& report) {
  if (path.empty()) return {};
  std::vector<std::string> ids = ids_of(catalogue.select({}));
  for (const CheckResult& check : report.checks) {
    if (catalogue.find(check.id) == nullptr) ids.push_back(check.id);
  }
  return read_expectations(path, ids);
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
