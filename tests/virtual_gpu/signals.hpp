#pragma once

#include <chrono>
#include <functional>

#include "tests/virtual_gpu/hsa_api.hpp"

namespace hipconform::virtual_gpu {

inline constexpr u64 ticks_per_second = 1'000'000'000;
u64 timestamp();

bool satisfies(i64 value, hsa_signal_condition_t condition, i64 bound);

// Blocks until `is_ready` holds, or until the deadline. It is asked again whenever a signal
// changes.
void await(const std::function<bool()>& is_ready, std::chrono::steady_clock::time_point deadline =
                                                      std::chrono::steady_clock::time_point::max());

// Tells `signal`, unless it is null, that work which began at the timestamp `start` has ended.
void complete(hsa_signal_t signal, u64 start);

}  // namespace hipconform::virtual_gpu
