#include "runner/emulator/operations/operations.hpp"

#include <stdexcept>
#include <string>

namespace hipconform::emulator {
namespace {

std::span<const Operation> simd_operations(SimdLevel level) {
  if (level == SimdLevel::avx512) return avx512_operations();
  return level == SimdLevel::avx2 ? avx2_operations() : portable_operations();
}

}  // namespace

SimdLevel best_simd_level() {
  // Every processor with AVX2 and FMA also has F16C, which not every compiler can ask about.
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return SimdLevel::portable;
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
  return has_avx512 ? SimdLevel::avx512 : SimdLevel::avx2;
}

Operations::Operations(SimdLevel level) {
  for (const auto table :
       {simd_operations(level), integer_lane_operations(), float_lane_operations(),
        small_float_lane_operations(), approximate_lane_operations()}) {
    for (const Operation& operation : table) handlers_.emplace(operation.name, operation.handler);
  }
}

Handler Operations::operator[](std::string_view name) const {
  const auto found = handlers_.find(name);
  if (found == handlers_.end()) throw std::logic_error("no operation named " + std::string(name));
  return found->second;
}

}  // namespace hipconform::emulator
