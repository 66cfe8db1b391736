// Evaluates a constant, and hands back its bits and its type.
#if defined(HC_NVIDIA)
#include <math_constants.h>
#endif

namespace constants {

using namespace hc;

enum Type : u32 { other_type, float_type, double_type, unsigned_type, undefined };

struct Evaluated {
  u64 bits;
  Type type;
};

// Takes the constant as the right operand of a product, so that a macro that lacks its parentheses
// does not build.
struct OneOperand {
  HC_DEVICE Evaluated operator*(float value) const { return {bit_copy<u32>(value), float_type}; }
  HC_DEVICE Evaluated operator*(double value) const { return {bit_copy<u64>(value), double_type}; }
  HC_DEVICE Evaluated operator*(unsigned value) const { return {value, unsigned_type}; }
  template <class T>
  HC_DEVICE Evaluated operator*(T) const {
    return {0, other_type};
  }
};

}  // namespace constants

// [constant]
HC_KERNEL void KERNEL_NAME(constants::Evaluated* result) {
#if defined(SUBJECT)
  *result = constants::OneOperand() * SUBJECT;
#else
  *result = {0, constants::undefined};
#endif
}
