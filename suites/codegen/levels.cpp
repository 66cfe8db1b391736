#include <fmt/core.h>

#include "suites/codegen/inputs.hpp"
#include "suites/codegen/table.hpp"

namespace hipconform::codegen {
namespace {

const Rule at_any_level{"each function gives its right value at this optimisation level too",
                        "IEEE 754, HIP"};

// Between them they use packed and scalar halves, both divisions, 64-bit integers, the device
// libraries, private arrays and comparisons.
constexpr std::array functions{"__hfma",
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

std::vector<std::string> options_for(Vendor vendor, int level) {
  // NVRTC has no levels of its own, so there they apply to the assembler.
  if (vendor == Vendor::nvidia) return {fmt::format("--ptxas-options=-O{}", level)};
  if (level > 0) return {fmt::format("-O{}", level)};
  // Only the optimiser finds out that a kernel makes no host call. Without this attribute, HIP
  // refuses to launch it on a GPU that has no PCIe atomics, as in many virtual machines.
  return {"-O0", "-Xclang", "-default-function-attr", "-Xclang", "amdgpu-no-hostcall-ptr"};
}

}  // namespace

void add_levels(Table& table, const Library& library) {
  std::vector<Sweep> sweeps;
  sweeps.reserve(functions.size() + compositions.size());
  for (const char* function : functions) sweeps.push_back(library.sweep(function));
  for (const char* name : compositions) sweeps.push_back(table.sweeps_of(name).front());
  for (Sweep& sweep : sweeps) {
    sweep.inputs = thinned(sweep.inputs);
    sweep.like = {};  // That holds for the whole set only.
  }

  for (int level = 0; level <= 3; ++level) {
    Check& check = table.add(fmt::format("level_O{}", level), at_any_level, sweeps);
    check.programs = [programs = check.programs, level](const Platform& platform) {
      std::vector<Program> all = programs(platform);
      for (Program& program : all) program.options = options_for(platform.vendor, level);
      return all;
    };
  }
}

}  // namespace hipconform::codegen
