// Programs that ask the compiler whether it has a feature.

// [probe]
$DECLARATIONS$;

// The answer becomes a part of this kernel's mangled name.
template <bool present>
__attribute__((global)) void $KERNEL$() {}
template __attribute__((global)) void $KERNEL$<bool($CONDITION$)>();

// [is declared]
#if defined(HC_AMD) && !defined($FUNCTION$)
// The operands depend on a template parameter, so that a name that is not declared is no error.
template <class... Operand>
__attribute__((device)) auto $NAME$_detect(int) -> decltype($FUNCTION$(Operand()...), char());
template <class... Operand>
__attribute__((device)) long $NAME$_detect(long);
constexpr __attribute__((device)) bool $NAME$() {
  return sizeof($NAME$_detect<$OPERANDS$>(0)) == 1;
}
#else
constexpr __attribute__((device)) bool $NAME$() { return true; }
#endif
