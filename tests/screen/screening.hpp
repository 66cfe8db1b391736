#pragma once

#include <gmock/gmock.h>

#include "reports/model/units.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {

inline const Arguments htrunc = filters({"fp16/htrunc"});

// The emulator's units, on any processor that has one die.
inline const std::vector<unsigned> unit_ids{0, 18, 32, 101};

class Screening : public ::testing::Test {
 protected:
  // `fault` is as planted_faults.cpp describes it.
  Outcome with_fault(const std::string& fault, const Arguments& more,
                     const std::string& command = "screen", const std::string& arch = "gfx1100") {
    box.variables = {"PLANTED_FAULT=" + fault};
    return box.run_program(Arguments{HIP_CONFORM_PLANTED_FAULTS, command} + on_emulator(arch) +
                           more);
  }

  Outcome screen(const Arguments& more) const {
    return box.run(Arguments{"screen"} + on_emulator() + more);
  }

  CheckResult result(const std::string& id) const { return result_of(box.report(), id); }

  std::vector<FaultyUnit> faulty_in(const std::string& id) const {
    return result(id).units.value_or(UnitResults{}).faulty;
  }

  Sandbox box;
};

}  // namespace hipconform::testing
