#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/files.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "reports/certify/bundle.hpp"
#include "reports/certify/layout.hpp"
#include "reports/json/report_json.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;
namespace layout = bundle_layout;

using Faults = std::vector<std::string>;

// Nothing is parsed until these have found that the key's holder wrote it.
Faults signature_faults(const BundleFiles& files, const Key& key) {
  Faults faults;
  for (const std::string name : layout::all) {
    if (name != layout::waivers && !files.contains(name)) faults.push_back(name + " is missing");
  }
  if (faults.empty() && !key.has_signed(files.at(layout::manifest), files.at(layout::signature))) {
    faults.push_back(fmt::format(
        "the signature does not match: {} or {} was changed, or another key signed the bundle",
        layout::manifest, layout::signature));
  }
  return faults;
}

Faults sum_faults(const BundleFiles& files) {
  std::map<std::string, std::string> sums;
  std::istringstream manifest(files.at(layout::manifest));
  for (std::string sum, name; manifest >> sum >> name;) sums[name] = sum;
  Faults faults;
  for (const auto& [name, content] : files) {
    if (name == layout::manifest || name == layout::signature) continue;
    const auto sum = sums.extract(name);
    if (!sum) {
      faults.push_back(name + " is not in the signed manifest");
    } else if (sum.mapped() != sha256(content)) {
      faults.push_back(name + " was changed: its SHA-256 is not the one that was signed");
    }
  }
  for (const auto& [name, sum] : sums) faults.push_back(clipped(name, 80) + " is missing");
  return faults;
}

// `statement` is of the version that this release reads.
Verification judge_contents(const BundleFiles& files, const Json& statement, const Key& key) {
  const MustPassList& list = must_pass_list(statement.at("must_pass_version").as_count());
  Verification result{.vendor = statement.at("vendor").as_string(),
                      .must_pass_version = list.version};
  Expectations waivers;
  try {
    result.report = parse_signed_report(files.at(layout::report), layout::report);
    if (files.contains(layout::waivers)) {
      waivers = parse_waivers(files.at(layout::waivers), layout::waivers, list);
    }
  } catch (const InputError& error) {
    return {{error.what()}};
  }
  result.verdict = certified_verdict(result.report, waivers, list);
  result.features = optional_features(result.report, list);
  Faults& faults = result.faults = objections_to(result.report, list);
  if (statement.at("key_sha256").as_string() != key.fingerprint()) {
    faults.emplace_back("the statement names another key than the one that signed it");
  }
  if (statement.at("must_pass_sha256").as_string() != list.sha256) {
    faults.push_back(fmt::format("its must-pass list {} is not the released one", list.version));
  }
  if (const std::string& claim = statement.at("verdict").as_string();
      claim != result.verdict.headline) {
    faults.push_back(fmt::format("the statement says {}, but the report shows {}: {}",
                                 clipped(claim, 80), result.verdict.headline,
                                 result.verdict.explanation));
  }
  if (list.version > 1 &&
      print_json(statement.at("optional_features")) != print_json(features_json(result.features))) {
    faults.emplace_back("the statement's optional features are not those that the report shows");
  }
  return result;
}

}  // namespace

Verification verify_bundle(const BundleFiles& files, const Key& key) {
  if (Faults faults = signature_faults(files, key); !faults.empty()) return {faults};
  if (Faults faults = sum_faults(files); !faults.empty()) return {faults};
  try {
    const Json statement = parse_json(files.at(layout::statement));
    if (const std::uint64_t version = statement.at("bundle_version").as_count();
        version != layout::version) {
      throw InputError(fmt::format("the bundle has version {}: use a newer hip-conform", version));
    }
    return judge_contents(files, statement, key);
  } catch (const JsonError& error) {
    return {{fmt::format("{}: {}", layout::statement, clipped(error.what(), 400))}};
  }
}

Verification verify_bundle(const fs::path& folder, const Key& key) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  if (error) {
    throw InputError(
        fmt::format("cannot read the bundle's folder {}: {}", folder.string(), error.message()));
  }
  BundleFiles files;
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    if (std::ranges::find(layout::all, name) == layout::all.end()) {
      return {{clipped(name, 80) + " does not belong in a bundle"}};
    }
    if (!fs::is_regular_file(entry.symlink_status())) return {{name + " is not a plain file"}};
    files[name] = read_file(entry.path(), json_max_bytes);
  }
  return verify_bundle(files, key);
}

}  // namespace hipconform
