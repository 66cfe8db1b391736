// Device code for checks that are assertions about types.

// [kernel]
HC_KERNEL void $NAME$(hc::u32* const answers) {
  hc::u32* out = answers;
  $BODY$;
  /* fault */
}

// [reproduce]
int main() {
  unsigned* const answer = to_device(std::vector<unsigned>{2});
  launch(KERNEL($NAME$), 1, 1, answer);
  const unsigned holds = from_device(answer);
  return verdict($TEXT$, 1, holds, holds == 1);
}

// [result types]
namespace hc {

template <class T>
struct Gives {};
struct Undeclared {};

template <class T>
HC_DEVICE T& variable();

// A call that does not build is for its own check to report.
template <class Wanted, class Given>
constexpr bool gives = false;
template <class Wanted>
constexpr bool gives<Wanted, Gives<Wanted>> = true;
template <class Wanted>
constexpr bool gives<Wanted, Undeclared> = true;

}  // namespace hc

// [result type]
// The operands depend on template parameters, so that a name that is not declared is no error.
template <class A, class B, class C, class D>
HC_DEVICE auto $NAME$_of(int, A a, B b, C c, D d) -> hc::Gives<decltype($EXPRESSION$)>;
template <class... Operand>
HC_DEVICE hc::Undeclared $NAME$_of(long, Operand...);
HC_DEVICE auto $NAME$() -> decltype($NAME$_of(0, $OPERANDS$));
