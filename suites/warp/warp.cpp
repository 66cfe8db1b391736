#include "suites/warp/warp.hpp"

#include <array>

#include "suites/harness/features.hpp"

namespace hipconform::warp {

Check& add_subjects(Suite& suite, const std::string& name, Rule rule,
                    std::vector<wave::Subject> subjects) {
  std::vector<Covered> covers;
  covers.reserve(subjects.size());
  for (const wave::Subject& subject : subjects) covers.push_back(suite.covered(subject.function));
  Check& check = suite.add(name, wave::check_of(std::move(rule), std::move(subjects)));
  check.covers = std::move(covers);
  return check;
}

Feature sync_functions() {
  return feature::optional(
      "the _sync warp functions",
      feature::any_declared({{"__ballot_sync", "hc::u64, int"},
                             {"__shfl_sync", "hc::u64, int, int"},
                             {"__match_any_sync", "hc::u64, int"}},
                            "the headers have none of the _sync functions, which came with HIP 6.2",
                            {wave::sync_functions_option}));
}

std::vector<ValueType> word_types() {
  using namespace type;
  return {i32,
          u32.spelled("unsigned"),
          i64.spelled("long"),
          u64.spelled("unsigned long"),
          i64,
          u64,
          f32,
          f64};
}

std::int32_t draw_true(Random& random) {
  constexpr std::array<std::int32_t, 6> values{1, 2, -1, 0x100, 0x10000, INT32_MIN};
  return values[random() % values.size()];
}

Suite make_suite() {
  Suite suite("warp", {.header = &header::hip_runtime, .needed_headers = {&header::hip_fp16}});
  add_shuffles(suite);
  add_votes(suite);
  add_block_votes(suite);
  return suite;
}

}  // namespace hipconform::warp
