#include <gmock/gmock.h>

#include "base/errors.hpp"
#include "runner/must_pass/rows.hpp"
#include "tests/support/must_pass_results.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::HasSubstr;

std::vector<MustPassCheck> rows_for(const Catalogue& catalogue) {
  return must_pass_rows(catalogue, {}, newest_must_pass_list());
}

TEST(MustPassList, TheNewestIsThatOfTheCatalogue) {
  const std::vector<MustPassCheck> rows = rows_for(catalogue());
  const MustPassList& list = newest_must_pass_list();
  ASSERT_EQ(rows.size(), list.checks.size())
      << "docs/certification.md says how to write the list again";
  for (std::size_t k = 0; k < rows.size(); ++k) {
    EXPECT_EQ(must_pass_text({list.checks[k]}), must_pass_text({rows[k]}));
  }
}

TEST(MustPassList, ANewProcedureNeedsAReportOfItsCases) {
  Check check = catalogue().at("runtime/dim3");
  check.id = "runtime/new";
  EXPECT_THAT([&] { rows_for(Catalogue({check})); },
              ::testing::ThrowsMessage<InputError>(HasSubstr("runtime/new")));
  const Report report{.settings = {.depth = Depth::exhaustive},
                      .checks = {pass_for({.id = check.id, .cases = 7})}};
  EXPECT_EQ(must_pass_rows(Catalogue({check}), {report}, newest_must_pass_list()).at(0).cases, 7);
}

TEST(MustPassList, SaysWhereEachCheckIsRequired) {
  const auto is_required = [](const char* id, const char* arch,
                              Profile profile = Profile::portable) {
    return newest_must_pass_list().find(id)->is_required_in(
        {.environment = {.target = {.arch = arch}}, .settings = {.profile = profile}});
  };
  EXPECT_TRUE(is_required("fp16/__hadd", "gfx1300"));
  EXPECT_TRUE(is_required("fence/cu_mode.agent", "gfx1151"));
  EXPECT_FALSE(is_required("fence/cu_mode.agent", "gfx90a:xnack-"));
  EXPECT_TRUE(is_required("fence/code.__threadfence", "gfx90a:xnack-"));
  EXPECT_TRUE(is_required("fence/SB.agent", "sm_120"));
  EXPECT_FALSE(is_required("fence/SB.agent", "sm_61"));
  EXPECT_TRUE(is_required("rounding/__fadd_rz", "sm_90"));
  EXPECT_FALSE(is_required("rounding/__fadd_rz", "gfx1100"));
  EXPECT_FALSE(is_required("warp/unset_values", "gfx1100", Profile::hip));
}

TEST(MustPassList, List1NeverChangesAndItsChecksAreAllInList2) {
  EXPECT_EQ(must_pass_list(1).sha256,
            "01d10a37c92c6afb81aa6f032a8a8be30e4723a09d59a8cc66976276d330aa0d");
  for (const std::string& id : must_pass_list(1).ids())
    EXPECT_NE(must_pass_list(2).find(id), nullptr) << id;
}

// The card is the stand-in HSA library's, told not to say what it is, in a mount namespace in which
// it takes the real library's place and the process holds a /dev/kfd open. Nothing less is taken
// for hardware.
TEST(Certify, ARunBecomesABundleThatVerifies) {
  Sandbox box;
  if (!has_user_namespaces(box)) GTEST_SKIP() << "this needs user namespaces";
  box.run_program({"openssl", "genpkey", "-algorithm", "ed25519", "-out", "key"});
  box.run_program({"openssl", "pkey", "-in", "key", "-pubout", "-out", "key.pub"});
  box.write("waivers", R"({"expectations_version": 1, "entries": [{"reason": "It truncates.",
      "checks": {"fp16/__half2int_rn": {"whole": {"rounding": 10240, "tie": 1024}}}}]})");
  const auto certify = [&](const Arguments& more) {
    box.variables = {"HIP_CONFORM_VIRTUAL_GPUS=gfx1100", "HIP_CONFORM_VIRTUAL_FAULT=opaque:0",
                     "ASAN_OPTIONS=verify_asan_link_order=0"};
    const Outcome outcome = box.run_program(
        with_device_file(box, "kfd", "kfd") + in_place_of_hsa(HIP_CONFORM_HSA_STAND_IN) +
        Arguments{HIP_CONFORM_SHORT_CATALOGUE, "certify", "--rocm", test_rocm(), "--key", "key",
                  "--vendor", "V"} +
        more);
    box.variables.clear();
    return outcome;
  };
  const auto verify = [&](const char* bundle) {
    return box.run({"verify", bundle, "--key", "key.pub"});
  };

  const Outcome failing = certify({"--bundle", "failing"});
  ASSERT_EQ(failing.status, 1) << failing.out << failing.err;
  EXPECT_THAT(verify("failing").out, HasSubstr("DOES NOT CONFORM"));

  const Outcome waived = certify({"--bundle", "waived", "--waivers", "waivers"});
  ASSERT_EQ(waived.status, 0) << waived.out << waived.err;
  const Outcome verified = verify("waived");
  EXPECT_EQ(verified.status, 0) << verified.out;
  EXPECT_THAT(verified.out, HasSubstr("It holds all of must-pass list 2"));
  EXPECT_THAT(verified.out, HasSubstr("Optional: sharing with OpenGL: supported"));
  EXPECT_EQ(result_of(box.report("waived/report.json"), "fp16/htrunc").compared, 65536);

  box.write("waived/report.json", box.read("failing/report.json"));
  EXPECT_THAT(verify("waived").out, HasSubstr("NOT VALID"));
}

}  // namespace
}  // namespace hipconform::testing
