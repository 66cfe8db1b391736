#pragma once

#include <span>
#include <string_view>
#include <unordered_map>

#include "runner/emulator/machine/wave.hpp"

namespace hipconform::emulator {

// Work that is done alike in every active lane. Vector instructions are made of these.
struct Operation {
  const char* name;
  Handler handler;
};

// simd_operations.cpp is compiled once for each level.
enum class SimdLevel { portable, avx2, avx512 };

SimdLevel best_simd_level();

std::span<const Operation> portable_operations();
std::span<const Operation> avx2_operations();
std::span<const Operation> avx512_operations();

// The rarer operations, which go one lane at a time.
std::span<const Operation> integer_lane_operations();
std::span<const Operation> float_lane_operations();
std::span<const Operation> small_float_lane_operations();
std::span<const Operation> approximate_lane_operations();

class Operations {
 public:
  explicit Operations(SimdLevel level);
  Handler operator[](std::string_view name) const;

 private:
  std::unordered_map<std::string_view, Handler> handlers_;
};

}  // namespace hipconform::emulator
