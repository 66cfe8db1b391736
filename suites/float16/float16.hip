// Lets one expression show what an operator returns, or what it leaves in its operand.
namespace hc {

// The operand, if the operator returned a reference to it as it must; else a value that is wrong.
template <class T>
HC_DEVICE T in_place(const T& returned, const T& operand) {
  return &returned == &operand ? operand : bit_copy<T>(0x5a5a5a5au);
}

template <class T>
HC_DEVICE T after(const T&, const T& operand) {
  return operand;
}

template <class To, class From>
HC_DEVICE To assigned(From value) {
  To target = bit_copy<To>(0x5a5au);
  return in_place<To>(target = value, target);
}

}  // namespace hc
