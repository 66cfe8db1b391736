namespace hc {

enum class ConstantType : u32 { other, float_type, double_type, unsigned_type, undefined };

struct Evaluated {
  u64 bits;
  ConstantType type;
};

}  // namespace hc
