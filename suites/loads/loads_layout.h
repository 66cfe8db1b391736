namespace hc {

constexpr u32 load_block_threads = 64;

// What the compiler says of an overload's types.
struct LoadTypes {
  u32 size;
  u32 returns_type_from_const;
  u32 returns_type_from_mutable;
  u32 char_is_signed;
};

}  // namespace hc
