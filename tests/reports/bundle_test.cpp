#include "reports/certify/bundle.hpp"

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/json/report_json.hpp"
#include "tests/reports/samples.hpp"

namespace hipconform {
namespace {

using namespace samples;
using testing::AllOf;
using testing::HasSubstr;
namespace fs = std::filesystem;

std::string waiver_for(const std::string& id, const std::string& reason) {
  return R"({"expectations_version": 1, "entries": [{"reason": ")" + reason + R"(", "checks": {")" +
         id + R"(": {"whole": {"tie": 3}}}}]})";
}

class Bundles : public testing::Test {
 protected:
  fs::path at(const std::string& name) const { return folder_.path() / name; }

  Key new_key(const std::string& name) const {
    run_tool({"openssl", "genpkey", "-algorithm", "ed25519", "-out", at(name)});
    run_tool({"openssl", "pkey", "-in", at(name), "-pubout", "-out", at(name + ".pub")});
    return Key::read_private(at(name));
  }

  template <typename Source>
  std::string faults_in(const Source& bundle) const {
    return joined(verify_bundle(bundle, public_key).faults, "\n");
  }

 private:
  TemporaryFolder folder_;

 public:
  Key key = new_key("key");
  Key public_key = Key::read_public(at("key.pub"));
  Report report = complete_report();
};

TEST_F(Bundles, VerifyHereAndWithStandardTools) {
  write_bundle(at("bundle"), make_bundle(report, {"Vendor"}, key).files);
  const Verification result = verify_bundle(at("bundle"), public_key);
  EXPECT_THAT(result.faults, testing::IsEmpty());
  EXPECT_EQ(result.vendor, "Vendor");
  EXPECT_EQ(result.report, report);
  EXPECT_EQ(result.verdict.headline, "CONFORMS");
  EXPECT_EQ(run_tool({"openssl", "pkeyutl", "-verify", "-pubin", "-inkey", at("key.pub"), "-rawin",
                      "-in", at("bundle/SHA256SUMS"), "-sigfile", at("bundle/SHA256SUMS.sig")})
                .status,
            0);
  EXPECT_EQ(run_tool({"env", "-C", at("bundle"), "sha256sum", "--check", "SHA256SUMS"}).status, 0);
  EXPECT_THAT(refusal_of([&] { require_room_for_bundle(at("bundle")); }), HasSubstr("exists"));
  EXPECT_THAT(refusal_of([&] { require_room_for_bundle(at("no/such")); }),
              HasSubstr("cannot write"));
}

TEST_F(Bundles, FailOnAChangedByte) {
  BundleFiles files = make_bundle(report, {"Vendor", waiver_for("fp16/a", "why")}, key).files;
  ASSERT_EQ(files.size(), 6U);
  auto random = seeded(6);
  for (auto& [name, content] : files) {
    // Every byte of the signature and the manifest, and a sample of each file that they cover.
    const bool every = name.starts_with("SHA256SUMS");
    for (std::size_t round = 0; round < (every ? content.size() : 25); ++round) {
      char& byte = content[every ? round : random() % content.size()];
      const char original = std::exchange(byte, static_cast<char>(byte ^ (1 << random() % 8)));
      ASSERT_THAT(faults_in(files), AllOf(HasSubstr(name), HasSubstr("was changed")));
      byte = original;
    }
    content += '\n';
    EXPECT_THAT(faults_in(files), HasSubstr("was changed"));
    content.pop_back();
    BundleFiles fewer = files;
    fewer.erase(name);
    EXPECT_EQ(faults_in(fewer), name + " is missing");
  }
  EXPECT_EQ(faults_in(files), "");
}

TEST_F(Bundles, FailWithAnotherKeyOrAnAddedFile) {
  EXPECT_THAT(faults_in(make_bundle(report, {"Vendor"}, new_key("other")).files),
              HasSubstr("another key"));
  write_bundle(at("bundle"), make_bundle(report, {"Vendor"}, key).files);
  write_file_atomically(at("bundle/waivers.jsonc"), "{}");
  EXPECT_EQ(faults_in(at("bundle")), "waivers.jsonc is not in the signed manifest");
  fs::rename(at("bundle/waivers.jsonc"), at("bundle/index.html"));
  EXPECT_EQ(faults_in(at("bundle")), "index.html does not belong in a bundle");
  fs::remove(at("bundle/index.html"));
  fs::rename(at("bundle/report.html"), at("moved"));
  fs::create_symlink(at("moved"), at("bundle/report.html"));
  EXPECT_EQ(faults_in(at("bundle")), "report.html is not a plain file");
}

// Whoever holds the key can sign anything, so verify applies certify's rules again.
TEST_F(Bundles, AreRefusedForAReducedRunAndFailIfSignedAllTheSame) {
  const std::vector<std::pair<void (*)(Report&), std::string>> cases{
      {[](Report& r) { r.checks.pop_back(); }, "lacks 1 check of must-pass list"},
      {[](Report& r) { r.checks[0].slice = {1, 2}; }, "lacks 1 check"},
      {[](Report& r) { r.checks[0].compared = 1; }, "passes, yet compared 1 of"},
      {[](Report& r) { r.environment.target.kind = TargetKind::emulator; }, "emulator"},
      {[](Report& r) { r.environment.header_set = "reference"; }, "headers are not"},
      {[](Report& r) { r.environment.variables["HSA_OVERRIDE_GFX_VERSION_1"] = "11.0.0"; },
       "overrides the arch"},
      {[](Report& r) { r.environment.variables["HIPRTC_COMPILE_OPTIONS_APPEND"] = "-O0"; },
       "alters the compile options"},
      {[](Report& r) { r.settings.options = {"-O0"}; }, "--option"},
      {[](Report& r) { r.settings.filters = {"fp16/*"}; }, "filter"},
      {[](Report& r) { r.settings.depth = Depth::quick; }, "depth"},
      {[](Report& r) { r.settings.caches = true; }, "caches"},
      {[](Report& r) { r.settings.seed = 2; }, "seed"},
      {[](Report& r) { r.settings.shard = {1, 2}; }, "shard"},
  };
  BundleFiles files = make_bundle(report, {"Vendor"}, key).files;
  for (const auto& [spoil, message] : cases) {
    Report spoiled = report;
    spoil(spoiled);
    EXPECT_THAT(refusal_of([&] { make_bundle(spoiled, {"Vendor"}, key); }), HasSubstr(message));
    files["report.json"] = to_json_text(spoiled);
    seal(files, key);
    EXPECT_THAT(faults_in(files), HasSubstr(message));
  }
  report.checks[0] = failing(report.checks[0].id, {{"tie", 3}});
  files["report.json"] = to_json_text(report);
  seal(files, key);
  EXPECT_EQ(faults_in(files), "the statement says CONFORMS, but the report shows DOES NOT CONFORM");
}

TEST_F(Bundles, ListWaiversAndWhatWasNotJudgedFirst) {
  const std::string id = report.checks[0].id;
  const Submission submission{"Vendor", waiver_for(id, "erratum 12")};
  const auto headline = [&] {
    return verify_bundle(make_bundle(report, submission, key).files, public_key).verdict.headline;
  };
  EXPECT_EQ(headline(), "CONFORMS");
  report.checks[0] = failing(id, {{"tie", 4}});
  EXPECT_EQ(headline(), "DOES NOT CONFORM");
  report.checks[0].exhaustive = false;  // The waiver's counts are then for other cases.
  EXPECT_EQ(headline(), "DOES NOT CONFORM");
  report.checks[0] = failing(id, {{"tie", 3}});
  report.checks[1] = ended(report.checks[1].id, Status::skip, "no display");
  report.checks.push_back(ended("fence/quiet", Status::inconclusive, "no weak outcome"));
  EXPECT_EQ(headline(), "CONFORMS WITH WAIVERS");

  const std::string page = make_bundle(report, submission, key).files.at("report.html");
  EXPECT_THAT(page.substr(0, page.find("</section>")),
              AllOf(HasSubstr("WAIVED 1"), HasSubstr("erratum 12"), HasSubstr(report.checks[1].id),
                    HasSubstr("no display"), HasSubstr("fence/quiet")));
  EXPECT_THAT(
      refusal_of([&] { make_bundle(report, {"V", updated_expectations("", report)}, key); }),
      HasSubstr("a waiver needs a real reason"));
  report.checks[1].status = Status::error;
  EXPECT_EQ(headline(), "NO VERDICT");
}

TEST_F(Bundles, NeedTheRightKindOfKey) {
  run_tool({"openssl", "genpkey", "-algorithm", "ed448", "-out", at("ed448")});
  run_tool({"openssl", "pkey", "-in", at("key"), "-aes256", "-passout", "pass:sesame", "-out",
            at("locked")});
  EXPECT_THAT(refusal_of([&] { Key::read_private(at("ed448")); }), HasSubstr("not an Ed25519 key"));
  EXPECT_THAT(refusal_of([&] { Key::read_private(at("key.pub")); }), HasSubstr("no private key"));
  EXPECT_THAT(refusal_of([&] { Key::read_public(at("key")); }), HasSubstr("no public key"));
  EXPECT_THAT(refusal_of([&] { Key::read_private(at("locked")); }), HasSubstr("is encrypted"));
  EXPECT_EQ(Key::read_private(at("locked"), "sesame").fingerprint(), public_key.fingerprint());
}

}  // namespace
}  // namespace hipconform
