// Whether an atomic function is atomic.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "suites/atomics/subject.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/device/shared_buffer.hpp"
#include "suites/harness/device/weak_memory.hpp"

namespace hipconform::atomics {
namespace {

using numeric::low_bits;

struct Shape {
  std::string_view who;
  std::uint32_t blocks;
  std::uint32_t block_threads;
  std::uint32_t stride = 1;

  std::size_t contenders() const { return std::size_t{blocks} * block_threads / stride; }
};

// The lanes of a wave run in step, and would hide whether separate waves ever met.
std::array<Shape, 2> shapes_for(Memory memory, unsigned wave_size) {
  if (memory == Memory::shared)
    return {{{"threads", 1, 256}, {"waves", 1, 16 * wave_size, wave_size}}};
  // A loop of compare-and-exchange takes time with the square of the threads, and the bus is slow.
  return {{{"threads", memory == Memory::host ? 2U : 4U, 64}, {"blocks", 32, 1}}};
}

struct Outcome {
  std::vector<Bits> cells;     // As words, though the locations may be narrower.
  std::vector<Bits> returned;  // For each contender, and in that for each cell.
};

Outcome run_contest(Session& session, KernelHandle kernel, Memory memory, const Shape& shape,
                    Bits initial_word, const std::vector<Bits>& operands) {
  Device& device = session.device();
  const SharedBuffer<Bits> cells(device, std::vector(hc::contended_cells, initial_word),
                                 memory == Memory::host);
  const Buffer<Bits> table(device, operands);
  const Buffer<Bits> returned(device, operands.size() * hc::contended_cells);
  const WeakMemory interleaving(device, session.platform().settings.seed);
  run_kernel(device, kernel, {{shape.blocks}, {shape.block_threads}}, cells.address(),
             table.address(), returned.address(),
             hc::Contest{initial_word, shape.block_threads, shape.stride});
  return {cells.read(), returned.read()};
}

bool control_loses_updates(Session& session, Memory memory, const Shape& shape) {
  const Outcome outcome = run_contest(session, session.kernel(control_kernel(memory), 1), memory,
                                      shape, 0, std::vector<Bits>(shape.contenders(), 1));
  return std::ranges::any_of(outcome.cells, [&](Bits sum) { return sum < shape.contenders(); });
}

bool is_explained(const Subject& subject, Bits initial, const std::vector<Bits>& operands,
                  const Outcome& outcome, unsigned cell) {
  const unsigned width = subject.type.bits();
  std::vector<numeric::Transition> transitions;
  // A function that returns nothing adds, and exact sums are the same in any order.
  Bits latest = initial;
  for (std::size_t k = 0; k < operands.size(); ++k) {
    const Bits old =
        subject.returns_value() ? outcome.returned[k * hc::contended_cells + cell] : latest;
    latest = updated(subject.operation, subject.type, {old, operands[k], initial});
    transitions.push_back({old, latest});
  }
  const Bits last = outcome.cells[cell * width / 64] >> cell * width % 64 & low_bits(width);
  return has_serial_order(initial, last, transitions);
}

}  // namespace

std::uint64_t contention_cases() { return shapes_for(Memory::global, 32).size(); }

void check_contention(const Subject& subject, Session& session, Tally& tally) {
  const ValueType& type = subject.type;
  Random random(session.platform().settings.seed);
  const auto draw = [&] { return contended_operand(subject.operation, type, random); };
  for (const Shape& shape : shapes_for(subject.memory, session.platform().wave_size)) {
    const Bits initial = draw();
    std::vector<Bits> operands(shape.contenders());
    std::ranges::generate(operands, draw);
    const Outcome outcome =
        run_contest(session, session.kernel(subject.kernel_stem() + "_contest"), subject.memory,
                    shape, ~Bits{0} / low_bits(type.bits()) * initial, operands);
    // A race shows in a number of cells that differs from run to run, so they are judged as one.
    bool explained = true;
    for (unsigned cell = 0; cell < hc::contended_cells; ++cell)
      explained &= is_explained(subject, initial, operands, outcome, cell);
    tally.require(explained, Mismatch::not_atomic,
                  fmt::format("no order of {} {} explains what {}({}*) returned and left in {}",
                              shape.contenders(), shape.who, subject.function, type.spelling,
                              description_of(subject.memory)));
    if (!control_loses_updates(session, subject.memory, shape)) {
      tally.make_inconclusive(fmt::format(
          "an addition that is not atomic lost no update among {} {}, so they may never "
          "have contended",
          shape.contenders(), shape.who));
    }
  }
}

}  // namespace hipconform::atomics
