// One function, called on operands from memory and on the same operands as constants.

// [kernel]
HC_DEVICE hc::u64 $NAME$_call(hc::u64 x0, hc::u64 x1, hc::u64 x2) {
  $OPERANDS$;
  const $RESULT$ result = $EXPRESSION$;
  return hc::bit_copy<hc::u$RESULT_BITS$>(result);
}

HC_KERNEL void $NAME$(const hc::u64* operands, hc::u64* folded, hc::u64* computed) {
  const hc::u32 i = hc::thread_x();
  computed[i] = $NAME$_call(operands[4 * i], operands[4 * i + 1], operands[4 * i + 2]);
  if (i != 0) return;
  $CALLS_ON_CONSTANTS$;
}
