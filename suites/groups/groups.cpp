#include "suites/groups/groups.hpp"

#include <fmt/core.h>

#include "base/text_template.hpp"
#include "embedded/groups_files.hpp"

namespace hipconform::groups {
namespace {

TextTemplate source() { return TextTemplate(embedded_text(groups_files(), "groups.hip")); }

Feature has_member(const std::string& name, const std::string& call, std::string if_absent) {
  return {
      "group_" + name,
      {SkipKind::unsupported, std::move(if_absent)},
      CompilerTest{
          source().section("has member", {{"NAME", name}, {"CALL", call}}),
          fmt::format("sizeof(hc_detect_{}<cooperative_groups::coalesced_group>(0)) == 1", name),
          {wave::sync_functions_option}},
      "cooperative groups with " + name,
      true};
}

bool is_vote(std::string_view member) {
  return member == "ballot" || member == "any" || member == "all" || member.starts_with("match");
}

}  // namespace

wave::Subject subject_of(std::string_view maker, std::string_view member,
                         std::string_view expression) {
  const bool is_guarded = maker == "coalesced_tile" && is_vote(member);
  return {.function = fmt::format("{}.{}", maker, member),
          .call = fmt::format("hc::{}{}(lane, mask, [&](auto g) {{ return hc::bits_in({}); }})",
                              is_guarded ? "voting_" : "", maker, expression),
          .types = {type::i32},
          .support = source().head(),
          // Otherwise NVRTC takes a generic lambda in a template for host code.
          .nvrtc_options = {"-default-device"}};
}

Check& add_member(Suite& suite, std::string_view kind, const std::string& member,
                  const std::vector<std::string>& names, Check check) {
  check.covers = {suite.covered(member)};
  for (const std::string& name : names) check.covers.push_back(suite.covered(name));
  if (is_vote(member) || kind.ends_with("partition")) {
    check.needing(has_member("votes", "ballot(0)",
                             "the groups have no votes or partitions, which came with HIP 6.3"));
  }
  if (member == "num_threads") {
    check.needing(has_member("num_threads", "num_threads()",
                             "the groups have no num_threads, which came with HIP 7"));
  }
  if (member == "is_valid" && kind != "grid")
    check.only_on_amd("CUDA has is_valid for grids alone");
  return suite.add(fmt::format("{}.{}", kind, member), std::move(check));
}

Suite make_suite() {
  Suite suite("groups", {.header = &header::hip_cooperative_groups,
                         .needed_headers = {&header::hip_cooperative_groups}});
  add_block(suite);
  add_wave_groups(suite);
  add_grid(suite);
  return suite;
}

}  // namespace hipconform::groups
