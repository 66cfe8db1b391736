#include "suites/float16/float16.hpp"

#include <fmt/core.h>

#include "embedded/float16_files.hpp"

namespace hipconform::float16 {

std::string Types::named(std::string_view pattern) const {
  return fmt::format(fmt::runtime(pattern), stem);
}

SuiteDefaults defaults_for(const Header& header) {
  return {.header = &header,
          .needed_headers = {&header},
          .support = std::string(embedded_text(float16_files(), "float16.hip"))};
}

Check& add_member(Suite& suite, const Types& types, const ValueType& owner,
                  const std::string& member, const std::string& covered, const Rule& rule,
                  std::vector<Sweep> sweeps) {
  const std::string scope = fmt::format("{}::", owner.spelling);
  return suite.add(
      (types.member_prefix.empty() ? scope : types.member_prefix) + member,
      {.covers = {suite.covered(scope + covered)}, .rule = rule, .sweeps = std::move(sweeps)});
}

void add_for_both_types(Suite& suite, const Types& types, const std::string& member,
                        const Rule& rule, const std::vector<Sweep>& sweeps) {
  add_member(suite, types, types.scalar, member, member, rule, sweeps);
  if (!types.pair) return;
  std::vector<Sweep> packed = sweeps;
  for (Sweep& sweep : packed) sweep = in_lanes(std::move(sweep));
  add_member(suite, types, *types.pair, member, member, rule, std::move(packed));
}

}  // namespace hipconform::float16
