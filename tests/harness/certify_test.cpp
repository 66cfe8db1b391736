#include <gmock/gmock.h>

#include "reports/certify/rules.hpp"
#include "suites/catalogue.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<std::string> differences(const Catalogue& catalogue, const MustPassList& list) {
  std::vector<std::string> found;
  for (const Check& check : catalogue.checks()) {
    if (std::ranges::count(list.ids, check.id) != 1)
      found.push_back("not listed once: " + check.id);
  }
  for (const std::string& id : list.ids) {
    if (catalogue.find(id) == nullptr) found.push_back("no such check: " + id);
  }
  return found;
}

TEST(MustPassList, TheNewestHoldsJustTheCataloguesChecks) {
  EXPECT_THAT(differences(shipped_catalogue(), newest_must_pass_list()), IsEmpty())
      << "docs/certification.md says how to write the next list";
}

TEST(MustPassList, AnAddedAndARemovedCheckAreNoticed) {
  std::vector<Check> checks = shipped_catalogue().checks();
  std::ranges::find(checks, "fp16/hceil", &Check::id)->id = "fp16/new";
  EXPECT_THAT(differences(Catalogue(checks), newest_must_pass_list()),
              ElementsAre("not listed once: fp16/new", "no such check: fp16/hceil"));
}

// The card is the stand-in HSA library's, told not to say what it is, in a mount namespace in which
// the process holds a /dev/kfd open. Nothing less is taken for hardware.
TEST(Certify, ARunBecomesABundleThatVerifies) {
  Sandbox box;
  if (!has_user_namespaces(box)) GTEST_SKIP() << "this needs user namespaces";
  box.run_program({"openssl", "genpkey", "-algorithm", "ed25519", "-out", "key"});
  box.run_program({"openssl", "pkey", "-in", "key", "-pubout", "-out", "key.pub"});
  box.write("waivers", R"({"expectations_version": 1, "entries": [{"reason": "It truncates.",
      "checks": {"fp16/__half2int_rn": {"whole": {"rounding": 10240, "tie": 1024}}}}]})");
  const auto certify = [&](const Arguments& more) {
    box.variables = {"LD_PRELOAD=" HIP_CONFORM_HSA_STAND_IN, "HIP_CONFORM_VIRTUAL_GPUS=gfx1100",
                     "HIP_CONFORM_VIRTUAL_FAULT=opaque:0", "ASAN_OPTIONS=verify_asan_link_order=0"};
    const Outcome outcome =
        box.run_program(with_device_file(box, "kfd", "kfd") +
                        Arguments{HIP_CONFORM_SHORT_CATALOGUE, "certify", "--rocm", test_rocm(),
                                  "--key", "key", "--vendor", "V"} +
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
  EXPECT_THAT(verified.out, HasSubstr("It holds all of must-pass list"));
  EXPECT_EQ(result_of(box.report("waived/report.json"), "fp16/htrunc").compared, 65536);

  box.write("waived/report.json", box.read("failing/report.json"));
  EXPECT_THAT(verify("waived").out, HasSubstr("NOT VALID"));
}

}  // namespace
}  // namespace hipconform::testing
