#include "suites/warp/warp.hpp"

#include <array>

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
  add_reductions(suite);
  add_lane_primitives(suite);
  return suite;
}

}  // namespace hipconform::warp
