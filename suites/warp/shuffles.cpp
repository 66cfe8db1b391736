#include "suites/harness/wave/shuffles.hpp"

#include "suites/warp/warp.hpp"

namespace hipconform::warp {
namespace {

using namespace wave;

std::vector<ValueType> all_types() {
  std::vector<ValueType> types = word_types();
  types.insert(types.end(), {type::f16, type::f16x2});
  return types;
}

void add_family(Suite& suite, bool takes_mask) {
  const auto add = [&](const std::string& name, const Rule& rule,
                       std::vector<Subject> subjects) -> Check& {
    Check& check = add_subjects(suite, name, rule, std::move(subjects));
    return takes_mask ? check.needing(sync_functions()) : check;
  };
  std::vector<Subject> unset;
  std::vector<Subject> any_delta;
  for (const Shuffle& shuffle : shuffles_of(takes_mask)) {
    Check& check =
        add(shuffle.name, shuffle.rule, calls_of(shuffle, all_types(), {type::f16, type::f64}));
    check.cost = 0.2;
    for (const ValueType& half : {type::f16, type::f16x2})
      check.covers.push_back(overload_of(shuffle, header::hip_fp16, half));
    unset.push_back(with_unset_values(shuffle, all_types()));
    if (shuffle.direction == Direction::up || shuffle.direction == Direction::down)
      any_delta.push_back(with_any_delta(shuffle, all_types()));
  }
  const std::string suffix = takes_mask ? "_sync" : "";
  // These two repeat the calls above, which have their contexts already.
  add("any_delta" + suffix,
      {"Whatever the delta, a shuffle up or down gives the value of a lane in the caller's segment",
       "HIP"},
      std::move(any_delta))
      .cross_lane_calls = nullptr;
  add("unset_values" + suffix,
      {"Only the lanes that are read need have set the value that they pass", "CUDA"},
      std::move(unset))
      .needing(feature::portable_profile())
      .cross_lane_calls = nullptr;
}

}  // namespace

void add_shuffles(Suite& suite) {
  add_family(suite, false);
  add_family(suite, true);
}

}  // namespace hipconform::warp
