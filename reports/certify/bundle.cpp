#include "reports/certify/bundle.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "base/files.hpp"
#include "base/sha256.hpp"
#include "reports/certify/layout.hpp"
#include "reports/json/report_json.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;
namespace layout = bundle_layout;

// A new folder beside `folder`, to be renamed onto it once it is whole.
fs::path make_draft(const fs::path& folder) {
  std::error_code error;
  fs::path draft = fs::weakly_canonical(fs::absolute(folder), error);
  if (!draft.has_filename()) draft = draft.parent_path();
  draft += fmt::format(".{}.part", ::getpid());
  if (!fs::create_directory(draft, error)) {
    throw InputError(fmt::format("cannot write {}: {}", folder.string(),
                                 error ? error.message() : draft.string() + " is in the way"));
  }
  return draft;
}

}  // namespace

Json features_json(const std::vector<FeatureSupport>& features) {
  Json json = Json::object();
  for (const auto& [feature, support] : features) json.add(feature, Json::of_string(support));
  return json;
}

Bundle make_bundle(const Report& report, const Submission& submission, const Key& key) {
  const MustPassList& list = newest_must_pass_list();
  refuse_to_certify(objections_to(report, list));
  const auto& waivers = submission.waivers;
  Bundle bundle;
  bundle.verdict = certified_verdict(
      report, waivers ? parse_waivers(*waivers, layout::waivers, list) : Expectations{}, list);
  bundle.features = optional_features(report, list);

  const Attestation attestation{submission.vendor, key.fingerprint(), list.version,
                                bundle.features};
  Json statement = Json::object();
  statement.add("bundle_version", Json::of_count(layout::version))
      .add("vendor", Json::of_string(attestation.vendor))
      .add("key_sha256", Json::of_string(attestation.key_sha256))
      .add("must_pass_version", Json::of_count(list.version))
      .add("must_pass_sha256", Json::of_string(list.sha256))
      .add("optional_features", features_json(bundle.features))
      .add("verdict", Json::of_string(bundle.verdict.headline));
  bundle.files = {{layout::statement, print_json(statement, 2) + '\n'},
                  {layout::report, to_json_text(report)},
                  {layout::page, html_page(report, bundle.verdict, submission.api, attestation)}};
  if (waivers) bundle.files[layout::waivers] = *waivers;
  seal(bundle.files, key);
  return bundle;
}

void seal(BundleFiles& files, const Key& key) {
  files.erase(layout::manifest);
  files.erase(layout::signature);
  std::string manifest;
  for (const auto& [name, content] : files)
    manifest += fmt::format("{}  {}\n", sha256(content), name);
  files[layout::signature] = key.sign(manifest);
  files[layout::manifest] = manifest;
}

void require_room_for_bundle(const fs::path& folder) {
  std::error_code ignored;
  if (folder.empty()) throw InputError("the bundle's folder needs a name");
  if (fs::exists(fs::symlink_status(folder, ignored))) {
    throw InputError(folder.string() + " exists already, and a bundle never replaces anything");
  }
  fs::remove(make_draft(folder));
}

void write_bundle(const fs::path& folder, const BundleFiles& files) {
  const fs::path draft = make_draft(folder);
  for (const auto& [name, content] : files) write_file_atomically(draft / name, content);
  std::error_code error;
  fs::rename(draft, folder, error);
  if (error) {
    throw InputError(fmt::format("cannot write {}: {}; the bundle is in {}", folder.string(),
                                 error.message(), draft.string()));
  }
}

}  // namespace hipconform
