#pragma once

#include <array>
#include <string_view>

#include "reports/model/check_result.hpp"

namespace hipconform {

// Every class of mismatch that a check can report, and its name in reports. Expectation files hold
// these names, so a released one never changes. docs/reports.md says what each means.
#define HIP_CONFORM_MISMATCH_CLASSES(X)              \
  X(does_not_build, "does_not_build")                \
  X(fused_value, "fused_value")                      \
  X(unsaturated_infinity, "unsaturated_infinity")    \
  X(nan_operand, "nan_operand")                      \
  X(sign_of_zero, "sign_of_zero")                    \
  X(nan_result, "nan_result")                        \
  X(infinite_operand, "infinite_operand")            \
  X(overflow, "overflow")                            \
  X(subnormal, "subnormal")                          \
  X(tie, "tie")                                      \
  X(rounding, "rounding")                            \
  X(value, "value")                                  \
  X(only_when_folded, "only_when_folded")            \
  X(only_at_run_time, "only_at_run_time")            \
  X(both_ways, "both_ways")                          \
  X(at_entry, "at_entry")                            \
  X(in_branch, "in_branch")                          \
  X(in_first_round, "in_first_round")                \
  X(in_second_round, "in_second_round")              \
  X(in_third_round, "in_third_round")                \
  X(after_loop, "after_loop")                        \
  X(value_read, "value_read")                        \
  X(value_written, "value_written")                  \
  X(value_returned, "value_returned")                \
  X(value_stored, "value_stored")                    \
  X(neighbour_changed, "neighbour_changed")          \
  X(not_synchronised, "not_synchronised")            \
  X(branch_not_its_own, "branch_not_its_own")        \
  X(no_result, "no_result")                          \
  X(wrong_in_divergence, "wrong_in_divergence")      \
  X(wrong_result, "wrong_result")                    \
  X(wrong_lane, "wrong_lane")                        \
  X(wrong_bits, "wrong_bits")                        \
  X(with_constants, "with_constants")                \
  X(with_uniform_operands, "with_uniform_operands")  \
  X(in_block_shape, "in_block_shape")                \
  X(in_loop, "in_loop")                              \
  X(unoptimised, "unoptimised")                      \
  X(changed_mode, "changed_mode")                    \
  X(in_plain_call, "in_plain_call")                  \
  X(faulty_unit, "faulty_unit")                      \
  X(weak_outcome, "weak_outcome")                    \
  X(impossible_outcome, "impossible_outcome")        \
  X(missing_write_back, "missing_write_back")        \
  X(missing_wait, "missing_wait")                    \
  X(missing_barrier, "missing_barrier")              \
  X(missing_invalidation, "missing_invalidation")    \
  X(rejected, "rejected")                            \
  X(wrong_type, "wrong_type")                        \
  X(wrong_signature, "wrong_signature")              \
  X(not_removed, "not_removed")                      \
  X(removed_too_much, "removed_too_much")            \
  X(absent_without_switch, "absent_without_switch")  \
  X(size, "size")                                    \
  X(overload, "overload")                            \
  X(sign_extension, "sign extension")                \
  X(undefined, "undefined")                          \
  X(type, "type")                                    \
  X(wrong_value, "wrong value")                      \
  X(wrong_claim, "wrong claim")                      \
  X(not_atomic, "not atomic")                        \
  X(not_refused, "not refused")                      \
  X(no_kernel, "no kernel")                          \
  X(inlining, "inlining")                            \
  X(missing, "missing")                              \
  X(malformed, "malformed")                          \
  X(unstable, "unstable")                            \
  X(host_code_does_not_build, "does not build")      \
  X(crash, "crash")                                  \
  X(no_value, "no value")                            \
  X(refused, "refused")                              \
  X(wrong_devices, "wrong devices")                  \
  X(result_despite_error, "result despite error")    \
  X(undocumented_error, "undocumented error")        \
  X(gl_round_trip, "from GL to the kernel and back") \
  X(kernel_to_gl, "from the kernel to GL")           \
  X(gl_to_kernel, "from GL to the kernel")

#define HIP_CONFORM_ENUMERATOR(enumerator, name) enumerator,
enum class Mismatch { HIP_CONFORM_MISMATCH_CLASSES(HIP_CONFORM_ENUMERATOR) };
#undef HIP_CONFORM_ENUMERATOR

#define HIP_CONFORM_NAME(enumerator, name) name,
inline constexpr auto mismatch_names =
    std::to_array<std::string_view>({HIP_CONFORM_MISMATCH_CLASSES(HIP_CONFORM_NAME)});
#undef HIP_CONFORM_NAME

inline std::string name_of(Mismatch mismatch) {
  return std::string(mismatch_names.at(static_cast<std::size_t>(mismatch)));
}

// Whether the check failed before any result could be judged, since its code was rejected.
inline bool failed_to_build(const CheckResult& result) {
  return result.classes.contains(name_of(Mismatch::does_not_build)) ||
         result.classes.contains(name_of(Mismatch::host_code_does_not_build));
}

}  // namespace hipconform
