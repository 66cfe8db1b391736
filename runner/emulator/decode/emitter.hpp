#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "runner/emulator/decode/instruction.hpp"
#include "runner/emulator/machine/generation.hpp"
#include "runner/emulator/machine/wave.hpp"
#include "runner/emulator/operations/operations.hpp"

namespace hipconform::emulator {

// A translated function. Steps point at each other and into `details`, so it must not be copied.
struct Code {
  std::vector<Step> steps;
  std::vector<u32> constants;
  std::vector<std::shared_ptr<const void>> details;
};

// Where the instruction being translated lies.
struct Site {
  u64 next_address = 0;
  u16 immediate = 0;  // The low 16 bits of its encoding, for fields that LLVM prints many ways.
  const char* description = nullptr;
};

// Which operand of a move M0 indexes, from s_set_gpr_idx_on to s_set_gpr_idx_off. Compilers put no
// branch between the two.
enum class Indexing { off, source, result };

// Appends steps to a function's code.
class Emitter {
 public:
  Emitter(const Generation& generation, const Operations& operations, unsigned lanes, Code& code)
      : generation_(generation), operations_(operations), lanes_(lanes), code_(code) {}

  const Generation& generation() const { return generation_; }
  unsigned lanes() const { return lanes_; }
  const Site& site() const { return site_; }
  Indexing indexing() const { return indexing_; }
  void set_indexing(Indexing indexing) { indexing_ = indexing; }

  void begin(const Site& site);
  void emit(Handler handler, Step step = {});
  void emit(std::string_view operation, Step step);
  // A step whose `detail` is to become the first step of the instruction at `target`.
  void emit_branch(Handler handler, u64 target, Step step);

  struct Branch {
    std::size_t step;
    u64 target;
  };
  const std::vector<Branch>& branches() const { return branches_; }

  // Emits the step that sets the rows of constants. Only a kernel may have them, as its first step.
  void reserve_constant_rows();
  // A row that holds `value` in every lane, if one can be had.
  std::optional<u16> constant_row(u32 value);

  // Rows that are free until the instruction ends.
  u16 temporary(unsigned rows = 1);

  template <class Detail>
  const Detail* keep(Detail detail) {
    code_.details.push_back(std::make_shared<Detail>(std::move(detail)));
    return static_cast<const Detail*>(code_.details.back().get());
  }

 private:
  const Generation& generation_;
  const Operations& operations_;
  unsigned lanes_;
  Code& code_;
  Site site_;
  Indexing indexing_ = Indexing::off;
  unsigned temporaries_used_ = 0;
  std::size_t constant_rows_ = 0;
  std::vector<Branch> branches_;
};

// A register's value or a constant: scalars[index] | constant.
struct ScalarSource {
  u16 index = scalar::zero;
  u64 constant = 0;
};

// Each of these throws unless the operand is of its kind, has `words` words and has no modifier.
u16 vector_register(const Operand& operand, unsigned words = 1);
u16 scalar_result(const Operand& operand, unsigned words = 1);
ScalarSource scalar_source(const Operand& operand, unsigned words = 1);

// comgr prints every RDNA lane mask as one word, whatever the size of the wave.
u16 mask_result(const Operand& operand);
u16 mask_source(const Operand& operand);

// Each of these translates the instructions of one family, and returns false for any other.
bool translate_control(Emitter& out, Instruction& instruction);
bool translate_scalar(Emitter& out, Instruction& instruction);
bool translate_vector(Emitter& out, Instruction& instruction);
bool translate_cross_lane(Emitter& out, Instruction& instruction);
bool translate_memory(Emitter& out, Instruction& instruction);

// "v_dual_x ... :: v_dual_y ..."
void translate_dual(Emitter& out, Instruction& first, Instruction& second);

// Moves `source` between lanes as the instruction's DPP modifiers say, and returns the row with the
// result. It narrows EXEC to the lanes that are to be written, until `restore_exec`.
u16 emit_dpp(Emitter& out, Instruction& instruction, u16 source);

void emit_scalar_move(Emitter& out, u16 to, ScalarSource from, unsigned words);
void emit_read_lane(Emitter& out, u16 to, u16 from, ScalarSource lane);

inline void restore_exec(Emitter& out) {
  emit_scalar_move(out, scalar::exec, {scalar::saved_exec}, 2);
}

}  // namespace hipconform::emulator
