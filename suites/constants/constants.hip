// Evaluates a constant, and hands back its bits and its type.
namespace constants {

using namespace hc;

// Takes the constant as the right operand of a product, so that a macro that lacks its parentheses
// does not build.
struct OneOperand {
  HC_DEVICE Evaluated operator*(float value) const {
    return {bit_copy<u32>(value), ConstantType::float_type};
  }
  HC_DEVICE Evaluated operator*(double value) const {
    return {bit_copy<u64>(value), ConstantType::double_type};
  }
  HC_DEVICE Evaluated operator*(unsigned value) const {
    return {value, ConstantType::unsigned_type};
  }
  template <class T>
  HC_DEVICE Evaluated operator*(T) const {
    return {0, ConstantType::other};
  }
};

}  // namespace constants

// [constant]
HC_KERNEL void $NAME$(hc::Evaluated* result) {
#if defined($SUBJECT$)
  *result = constants::OneOperand() * $SUBJECT$;
#else
  *result = {0, hc::ConstantType::undefined};
#endif
}
