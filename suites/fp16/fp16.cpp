#include "suites/fp16/fp16.hpp"

#include "embedded/fp16_files.hpp"

namespace hipconform::fp16 {

void add_for_both_types(Suite& suite, const std::string& member, const Rule& rule,
                        const std::vector<Sweep>& sweeps) {
  const auto add = [&](const std::string& name, std::vector<Sweep> own) {
    suite.add(name, {.covers = {suite.covered(name)}, .rule = rule, .sweeps = std::move(own)});
  };
  add("__half::" + member, sweeps);
  std::vector<Sweep> packed = sweeps;
  for (Sweep& sweep : packed) sweep = in_lanes(std::move(sweep));
  add("__half2::" + member, std::move(packed));
}

Suite make_suite() {
  Suite suite("fp16", {.header = &header::hip_fp16,
                       .needed_headers = {&header::hip_fp16},
                       .support = std::string(embedded_text(fp16_files(), "fp16.hip"))});
  add_moves(suite);
  add_conversions(suite);
  add_comparisons(suite);
  add_arithmetic(suite);
  add_math(suite);
  add_mixed_dot(suite);
  return suite;
}

}  // namespace hipconform::fp16
