#include "suites/catalogue.hpp"

#include <algorithm>
#include <iterator>

#include "suites/atomics/atomics.hpp"
#include "suites/bf16/bf16.hpp"
#include "suites/codegen/codegen.hpp"
#include "suites/compiler/compiler.hpp"
#include "suites/complex/complex.hpp"
#include "suites/constants/constants.hpp"
#include "suites/contexts/contexts.hpp"
#include "suites/devlib/devlib.hpp"
#include "suites/fence/fence.hpp"
#include "suites/fp16/fp16.hpp"
#include "suites/groups/groups.hpp"
#include "suites/headers/headers.hpp"
#include "suites/interop/interop.hpp"
#include "suites/loads/loads.hpp"
#include "suites/math/math.hpp"
#include "suites/minifloats/minifloats.hpp"
#include "suites/rounding/rounding.hpp"
#include "suites/runtime/runtime.hpp"
#include "suites/units/units.hpp"
#include "suites/vector/vector.hpp"
#include "suites/warp/warp.hpp"

namespace hipconform {

Catalogue shipped_catalogue() {
  std::vector<Check> checks;
  for (const auto make_suite :
       {fp16::make_suite,           rounding::make_suite,       devlib::make_suite,
        warp::make_suite,           fence::make_suite,          loads::make_suite,
        constants::make_suite,      runtime::make_suite,        interop::make_suite,
        headers::make_suite,        codegen::make_suite,        bf16::make_suite,
        bf16::make_legacy_suite,    minifloats::make_fp8_suite, minifloats::make_fp6_suite,
        minifloats::make_fp4_suite, atomics::make_suite,        groups::make_suite,
        vector::make_suite,         complex::make_suite,        math::make_suite,
        compiler::make_suite}) {
    std::ranges::move(make_suite().take_checks(), std::back_inserter(checks));
  }
  std::ranges::move(contexts::make_suite(checks).take_checks(), std::back_inserter(checks));
  return Catalogue(std::move(checks), units::make_screening_set());
}

}  // namespace hipconform
