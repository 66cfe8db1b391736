namespace hc {

// The form in which the headers have a legacy function.
enum class LegacyForm : u32 { as_listed, with_generic_operand, by_cast };

}  // namespace hc
