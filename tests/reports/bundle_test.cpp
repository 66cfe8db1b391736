#include "reports/certify/bundle.hpp"

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/json/report_json.hpp"
#include "tests/reports/samples.hpp"
#include "tests/support/must_pass_results.hpp"

namespace hipconform {
namespace {

using namespace samples;
using ::testing::AllOf;
using ::testing::HasSubstr;
using testing::pass_for;
namespace fs = std::filesystem;

std::string waiver_for(const std::string& id, const std::string& reason) {
  return R"({"expectations_version": 1, "entries": [{"reason": ")" + reason + R"(", "checks": {")" +
         id + R"(": {"whole": {"tie": 3}}}}]})";
}

class Bundles : public ::testing::Test {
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
  EXPECT_THAT(result.faults, ::testing::IsEmpty());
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
  check_in(report, "fp16/hceil") = failing("fp16/hceil", {{"tie", 3}});
  files["report.json"] = to_json_text(report);
  seal(files, key);
  EXPECT_THAT(
      faults_in(files),
      ::testing::StartsWith("the statement says CONFORMS, but the report shows DOES NOT CONFORM"));
}

void end_all_but_one(Report& report, Status status) {
  for (CheckResult& check : report.checks) {
    if (check.id != "fp16/hceil") check = ended(check.id, status, "absent");
  }
}

TEST_F(Bundles, ThatAreHollowOrContradictThemselvesAreRefusedWithTheCause) {
  const std::vector<std::pair<void (*)(Report&), std::string>> cases{
      {[](Report& r) { end_all_but_one(r, Status::skip); }, "the report is hollow"},
      {[](Report& r) { end_all_but_one(r, Status::inconclusive); }, "the report is hollow"},
      {[](Report& r) {
         for (CheckResult& check : r.checks) check.planned = check.compared = 1;
       },
       "it compared 1 case, but the must-pass list has"},
      {[](Report& r) {
         check_in(r, "runtime/dim3") = pass_for({.id = "runtime/dim3", .cases = 1});
       },
       "no waiver for 1 required check not judged: runtime/dim3"},
      {[](Report& r) { check_in(r, "fp16/hceil") = ended("fp16/hceil", Status::skip, "absent"); },
       "no waiver for 1 required check not judged: fp16/hceil"},
      {[](Report& r) {
         CheckResult& check = check_in(r, "rounding/__fadd_rz") =
             failing("rounding/__fadd_rz", {{"tie", 1}});
         check.status = Status::skip;
       },
       "it has mismatches, yet does not fail"},
      {[](Report& r) { check_in(r, "fp16/hceil").classes["tie"] = 1; }, "classes do not add up"},
      {[](Report& r) {
         check_in(r, "fence/SB.agent").litmus[0].forbidden.emplace_back("r0=1 r1=1");
       },
       "passes, yet shows a forbidden litmus outcome"},
      {[](Report& r) { check_in(r, "fence/SB.agent").litmus[0].control_outcomes.clear(); },
       "or no control"},
      {[](Report& r) { check_in(r, "fence/SB.agent").litmus[0].confidence = 0; },
       "confidence contradicts its control"},
      {[](Report& r) { check_in(r, "fence/SB.agent").litmus[0].outcomes["r0=? r1=?"] = 1; },
       "a value that no thread wrote"},
      {[](Report& r) { check_in(r, "runtime/dim3") = ended("runtime/dim3", Status::fail, "why"); },
       "fails, yet has no mismatch"},
      {[](Report& r) { check_in(r, "fp16/hexp").accuracy->results_off_by[0] = 4000000; },
       "more misrounded results than it has"},
      {[](Report& r) { r.environment.headers.clear(); },
       "does not name its device, compiler and headers"},
      {[](Report& r) { check_in(r, "fence/SB.agent").litmus.clear(); }, "outcomes do not add up"},
      {[](Report& r) { check_in(r, "fp16/hexp").worst_error->ulps = 30345; }, "is past its bound"},
      {[](Report& r) { check_in(r, "fp16/hexp").accuracy->bound_ulps = 30345; },
       "no worst error within its bound"},
      {[](Report& r) { check_in(r, "fp16/hexp").approximate = true; }, "marks of an emulated run"},
      {[](Report& r) { r.checks.push_back(passing("fp16/other")); }, "not in must-pass list 2"},
      {[](Report& r) { r.settings.selected = 1; }, "did not select must-pass list 2"},
      {[](Report& r) { r.environment.compile_options.emplace_back("-O0"); },
       "compile options are not the default"},
      {[](Report& r) { r.environment.compile_options[0] = "--offload-arch=gfx1101"; },
       "compile options are not the default"},
      {[](Report& r) { r.environment.variables["LD_PRELOAD"] = "a.so"; }, "LD_PRELOAD"},
      {[](Report& r) { r.environment.libraries["libLLVM.so"] = "1"; },
       "fingerprint is not that of"},
  };
  BundleFiles files = make_bundle(report, {"Vendor"}, key).files;
  const auto faults_with = [&](const std::string& text) {
    files["report.json"] = text;
    seal(files, key);
    return faults_in(files);
  };
  for (const auto& [spoil, message] : cases) {
    Report spoiled = report;
    spoil(spoiled);
    EXPECT_THAT(faults_with(to_json_text(spoiled)), HasSubstr(message));
  }
  std::string text = to_json_text(report);
  ASSERT_EQ(faults_with(text), "");
  EXPECT_THAT(faults_with(text.replace(text.find("\"skip\": 0"), 9, "\"skip\": 7")),
              HasSubstr("\"counts\" contradicts the results"));
}

TEST_F(Bundles, ListWaiversAndWhatWasNotJudgedFirst) {
  const std::string id = "fp16/hceil";
  Submission submission{"Vendor", waiver_for(id, "erratum 12")};
  const auto headline = [&] {
    return verify_bundle(make_bundle(report, submission, key).files, public_key).verdict.headline;
  };
  EXPECT_EQ(headline(), "CONFORMS");
  CheckResult& check = check_in(report, id) = failing(id, {{"tie", 4}});
  EXPECT_EQ(headline(), "DOES NOT CONFORM");
  check.exhaustive = false;  // The waiver's counts are then for other cases.
  EXPECT_EQ(headline(), "DOES NOT CONFORM");
  check = failing(id, {{"tie", 3}});
  CheckResult& quiet = check_in(report, "fence/LB.workgroup");
  quiet.status = Status::inconclusive;
  quiet.litmus[0].confidence = 0;
  quiet.litmus[0].control_outcomes = {{"r0=1 r1=1", 9}};
  check_in(report, "interop/buffer_round_trip") =
      ended("interop/buffer_round_trip", Status::skip, "no display");
  EXPECT_EQ(headline(), "CONFORMS WITH WAIVERS");

  const std::string page = make_bundle(report, submission, key).files.at("report.html");
  EXPECT_THAT(
      page.substr(0, page.find("<section id=\"coverage\">")),
      AllOf(HasSubstr("WAIVED 1"), HasSubstr("erratum 12"), HasSubstr("interop/buffer_round_trip"),
            HasSubstr("no display"), HasSubstr("fence/LB.workgroup")));
  EXPECT_THAT(
      refusal_of([&] { make_bundle(report, {"V", updated_expectations("", report)}, key); }),
      HasSubstr("a waiver needs a real reason"));
  quiet.status = Status::error;
  EXPECT_EQ(headline(), "NO VERDICT");
}

std::string waivers_with(const std::string& pins) {
  return R"({"expectations_version": 2, "entries": [{"reason": "why", "checks": {)" + pins + "}}]}";
}

TEST_F(Bundles, NeedAWaiverForARequiredCheckThatWasNotJudged) {
  check_in(report, "runtime/host_macros") = ended("runtime/host_macros", Status::skip, "no hipcc");
  const auto verdict_with = [&](const std::string& waivers) {
    return make_bundle(report, {"V", waivers}, key).verdict;
  };
  EXPECT_EQ(verdict_with(waivers_with("")).status, ExitStatus::no_verdict);
  EXPECT_EQ(verdict_with(updated_expectations("", report)).status, ExitStatus::no_verdict)
      << "recorded coverage is no waiver";
  EXPECT_EQ(verdict_with(waivers_with(R"("runtime/host_macros": "not judged")")).headline,
            "CONFORMS WITH WAIVERS");

  end_all_but_one(report, Status::skip);
  std::vector<std::string> pins;
  pins.reserve(report.checks.size());
  for (const CheckResult& check : report.checks)
    pins.push_back('"' + check.id + R"(": "not judged")");
  EXPECT_THAT(verdict_with(waivers_with(joined(pins, ","))).explanation, HasSubstr("hollow"));
}

TEST_F(Bundles, AreHollowIfManyWaivedFailuresEndedEarly) {
  std::vector<std::string> pins;
  for (CheckResult& check : report.checks) {
    if (!check.id.starts_with("contexts/")) continue;
    check = failing(check.id, {{"value", 1}});
    check.planned = check.compared = 1;
    pins.push_back('"' + check.id + R"(": {"whole": {"value": 1}})");
  }
  EXPECT_THAT(make_bundle(report, {"V", waivers_with(joined(pins, ","))}, key).verdict.explanation,
              HasSubstr("hollow"));
}

TEST_F(Bundles, TakeNoWaiverThatExcusesAnyNumberOfCases) {
  check_in(report, "fp16/hceil") = failing("fp16/hceil", {{"value", 65536}});
  const std::string by_class = waivers_with(R"("fp16/hceil": ["value"])");
  EXPECT_THAT(refusal_of([&] { make_bundle(report, {"V", by_class}, key); }),
              HasSubstr("a sweep's waiver needs counts"));
  BundleFiles files = make_bundle(report, {"V"}, key).files;
  files["waivers.jsonc"] = by_class;
  seal(files, key);
  EXPECT_THAT(faults_in(files), HasSubstr("a sweep's waiver needs counts"));

  report = complete_report();
  check_in(report, "runtime/dim3") = failing("runtime/dim3", {{"wrong value", 9}});
  EXPECT_EQ(make_bundle(report, {"V", waivers_with(R"("runtime/dim3": ["wrong value"])")}, key)
                .verdict.headline,
            "DOES NOT CONFORM");
}

TEST_F(Bundles, ListOptionalFeaturesAsSupportedOrNot) {
  for (CheckResult& check : report.checks) {
    const std::string& feature = newest_must_pass_list().find(check.id)->feature;
    if (feature.find("directed") != std::string::npos || check.id == "warp/__shfl_sync") {
      check = ended(check.id, Status::skip, "absent");
    } else if (feature == "sharing with OpenGL") {
      check = ended(check.id, Status::skip, "no display");
      check.skip_kind = SkipKind::environment;
    }
  }
  const Bundle bundle = make_bundle(report, {"V"}, key);
  EXPECT_EQ(bundle.verdict.headline, "CONFORMS");
  EXPECT_THAT(feature_lines(verify_bundle(bundle.files, public_key).features),
              AllOf(HasSubstr("directed rounding modes: not supported\n"),
                    HasSubstr("sharing with OpenGL: not tested"),
                    HasSubstr("sharing textures with OpenGL: supported\n"),
                    HasSubstr("_sync warp functions: partly supported")));
  EXPECT_THAT(bundle.files.at("report.html"),
              HasSubstr("directed rounding modes</dt><dd>not supported"));
}

// hip-conform 0.1 wrote this on an H100.
TEST_F(Bundles, OfTheFirstReleaseVerifyUnlessTheyAreHollow) {
  const std::string archive = HIP_CONFORM_SOURCE_DIR "/tests/released/0.1/bundle.tar.gz";
  ASSERT_EQ(run_tool({"tar", "-xf", archive, "-C", at("")}).status, 0);
  const Verification genuine = verify_bundle(at("bundle"), Key::read_public(at("vendor.pub")));
  EXPECT_THAT(genuine.faults, ::testing::IsEmpty());
  EXPECT_EQ(genuine.verdict.headline, "CONFORMS");
  EXPECT_THAT(genuine.verdict.remarks, ::testing::IsEmpty());
  EXPECT_EQ(genuine.must_pass_version, 1);

  BundleFiles files;
  for (const char* name : {"statement.json", "report.html"})
    files[name] = read_file(at("bundle") / name, json_max_bytes);
  std::string& statement = files["statement.json"];
  statement.replace(statement.find(Key::read_public(at("vendor.pub")).fingerprint()), 64,
                    key.fingerprint());
  const auto faults_after = [&](void (*spoil)(Report&)) {
    Report spoiled = genuine.report;
    spoil(spoiled);
    files["report.json"] = to_json_text(spoiled);
    seal(files, key);
    return faults_in(files);
  };
  EXPECT_EQ(faults_after([](Report&) {}), "");
  EXPECT_THAT(faults_after([](Report& r) { r.tool_version = "0.2.0"; }),
              HasSubstr("only hip-conform 0.1"));
  EXPECT_THAT(faults_after([](Report& r) { end_all_but_one(r, Status::skip); }),
              HasSubstr("hollow"));
  EXPECT_THAT(faults_after([](Report& r) { check_in(r, "fp16/__hadd") = passing("fp16/__hadd"); }),
              HasSubstr("it compared 65,536 cases, but"));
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
