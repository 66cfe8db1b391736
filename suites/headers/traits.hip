// The questions that assertions.txt and the signature checks ask. Each gives false, not a compile
// error, for a header that is wrong, so that one build judges many assertions.
#if defined(HC_AMD)
#define HC_ANYWHERE __attribute__((host, device))
#else
#define HC_ANYWHERE __host__ __device__
#endif

// `::half` finds these only if no header has declared the name.
namespace hc_fallback {
struct half;
struct half2;
}  // namespace hc_fallback
using namespace hc_fallback;

namespace hc {

template <class A, class B>
constexpr bool same = false;
template <class A>
constexpr bool same<A, A> = true;

template <class A, class B>
constexpr bool same_but_for_const = same<const A, const B>;

template <bool condition>
struct Require {};
template <>
struct Require<true> {
  using Met = int;
};

template <class T>
HC_ANYWHERE T&& rvalue();
template <class T>
HC_ANYWHERE T& lvalue();

struct Absent {};

// Defines `Name::Of<A...>`: the type of the expression, or Absent if it is not valid.
#define HC_TYPE_OF(Name, parameters, ...)                       \
  struct Name {                                                 \
    template <parameters>                                       \
    static HC_ANYWHERE auto test(int) -> decltype(__VA_ARGS__); \
    template <class...>                                         \
    static HC_ANYWHERE hc::Absent test(long);                   \
    template <class... Given>                                   \
    using Of = decltype(test<Given...>(0));                     \
  };
#define HC_TWO_TYPES class A, class B

HC_TYPE_OF(Cast, HC_TWO_TYPES, static_cast<B>(rvalue<A>()))
HC_TYPE_OF(Assignment, HC_TWO_TYPES, lvalue<B>() = rvalue<A>())

template <class From, class To>
constexpr bool converts = !same<Cast::Of<From, To>, Absent>;
template <class From, class To>
constexpr bool assigns = !same<Assignment::Of<From, To>, Absent>;

// Signatures

// An argument that fits a parameter of type T or const T&, and no other.
template <class T>
struct Exactly {
  template <class U, typename Require<same_but_for_const<T, U>>::Met = 0>
  HC_ANYWHERE operator U() const;
};

#define HC_CALL_OF(Name, function) HC_TYPE_OF(Name, class... A, function(hc::rvalue<A>()...))

// As a result type, it stands for int and unsigned alike.
struct AnyInt32 {};

template <class Actual, class Listed>
constexpr bool fits = same_but_for_const<Actual, Listed>;
template <class Actual>
constexpr bool fits<Actual, AnyInt32> = same<Actual, int> || same<Actual, unsigned>;

template <class Call, class Signature>
struct Declaration;
template <class Call, class Result, class... Parameters>
struct Declaration<Call, Result(Parameters...)> {
  static constexpr bool exists = !same<typename Call::template Of<Parameters...>, Absent>;
  static constexpr bool matches = fits<typename Call::template Of<Exactly<Parameters>...>, Result>;
};

// Operators

#define HC_OPERATORS(X)         \
  X(Plus, +, BINARY)            \
  X(Minus, -, BINARY)           \
  X(Times, *, BINARY)           \
  X(Divide, /, BINARY)          \
  X(Equal, ==, BINARY)          \
  X(Unequal, !=, BINARY)        \
  X(Less, <, BINARY)            \
  X(LessOrEqual, <=, BINARY)    \
  X(Greater, >, BINARY)         \
  X(GreaterOrEqual, >=, BINARY) \
  X(PlusAssign, +=, COMPOUND)   \
  X(MinusAssign, -=, COMPOUND)  \
  X(TimesAssign, *=, COMPOUND)  \
  X(DivideAssign, /=, COMPOUND) \
  X(UnaryPlus, +, UNARY)        \
  X(UnaryMinus, -, UNARY)       \
  X(PreIncrement, ++, PREFIX)   \
  X(PreDecrement, --, PREFIX)   \
  X(PostIncrement, ++, POSTFIX) \
  X(PostDecrement, --, POSTFIX)

#define HC_USE_BINARY(op) lvalue<const A>() op lvalue<const A>()
#define HC_USE_COMPOUND(op) lvalue<A>() op lvalue<const A>()
#define HC_USE_UNARY(op) op lvalue<const A>()
#define HC_USE_PREFIX(op) op lvalue<A>()
#define HC_USE_POSTFIX(op) lvalue<A>() op
#define HC_OPERATOR_TYPE(Name, op, form) HC_TYPE_OF(Name, class A, HC_USE_##form(op))
HC_OPERATORS(HC_OPERATOR_TYPE)

// A program's own operators, which is what __HIP_NO_HALF_OPERATORS__ makes room for. One of them is
// chosen only if the header has none to rival it.
namespace own {

struct Result {};

#define HC_PARAMETERS_BINARY(T) const T&, const T&
#define HC_PARAMETERS_COMPOUND(T) T&, const T&
#define HC_PARAMETERS_UNARY(T) const T&
#define HC_PARAMETERS_PREFIX(T) T&
#define HC_PARAMETERS_POSTFIX(T) T&, int
#define HC_OWN_OPERATOR(Name, op, form)                          \
  HC_ANYWHERE Result operator op(HC_PARAMETERS_##form(__half));  \
  HC_ANYWHERE Result operator op(HC_PARAMETERS_##form(__half2)); \
  HC_OPERATOR_TYPE(Name, op, form)
HC_OPERATORS(HC_OWN_OPERATOR)

template <class Operator, class T>
constexpr bool chosen = same<typename Operator::template Of<T>, Result>;

}  // namespace own

// Values

// Whether a copy, a move and their assignments all keep the bits.
template <class T, class Bits>
HC_DEVICE bool copies_intact(Bits bits) {
  T original = bit_copy<T>(bits);
  T copied(original);
  T moved(static_cast<T&&>(copied));
  T assigned = bit_copy<T>(Bits(0));
  assigned = moved;
  T last = bit_copy<T>(Bits(0));
  last = static_cast<T&&>(assigned);
  return bit_copy<Bits>(last) == bits;
}

// Whether `bits` survive initialising a To from a From, and assigning one.
template <class From, class To, class Bits>
HC_DEVICE bool passes_intact(Bits bits) {
  const From from = bit_copy<From>(bits);
  const To initialised = from;
  To assigned = bit_copy<To>(Bits(0));
  assigned = from;
  return bit_copy<Bits>(initialised) == bits && bit_copy<Bits>(assigned) == bits;
}

}  // namespace hc

// Where signatures are spelled out. Headers need not define these names.
namespace hc_signatures {

using int32_t = int;
using size_t = decltype(sizeof(0));
}  // namespace hc_signatures

using namespace hc;

// [signature]
namespace hc_signatures {
HC_CALL_OF(Call$ROW$, $FUNCTION$)
using Row$ROW$ = hc::Declaration<Call$ROW$, $SIGNATURE$>;
}  // namespace hc_signatures
