#include <fmt/core.h>

#include "suites/codegen/codegen.hpp"
#include "suites/numeric/inputs/transforms.hpp"

namespace hipconform::codegen {
namespace {

const Rule at_any_level{"each function gives its right value at this optimisation level too",
                        "IEEE 754, HIP"};

// Between them they use packed and scalar halves, both divisions, 64-bit integers, the device
// libraries, private arrays and comparisons.
constexpr std::array calls{"__hfma",
                           "__hadd2",
                           "__hlt2",
                           "__float2half_rz",
                           "__half::from_double",
                           "__fdiv_rn",
                           "__dsqrt_rn",
                           "__double2float_rd",
                           "__double2ull_ru",
                           "__ll2float_ru",
                           "__mul64hi",
                           "__clzll",
                           "__byte_perm"};

constexpr std::array compositions{"contraction_control_float", "permitted_contraction_half2",
                                  "narrowing_control", "constant_half2"};

}  // namespace

void add_levels(Suite& suite, const Functions& functions) {
  std::vector<Sweep> sweeps;
  sweeps.reserve(calls.size() + compositions.size());
  for (const char* name : calls) sweeps.push_back(functions.at(name));
  for (const char* name : compositions) sweeps.push_back(suite.at(name).sweeps.front());
  for (Sweep& sweep : sweeps) sweep.inputs = inputs::thinned(sweep.inputs);

  for (int level = 0; level <= 3; ++level) {
    for (Sweep& sweep : sweeps) sweep.options = at_optimisation_level(level);
    suite.sweeps(fmt::format("level_O{}", level), at_any_level, sweeps);
  }
}

}  // namespace hipconform::codegen
