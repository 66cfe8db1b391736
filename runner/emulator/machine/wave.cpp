#include "runner/emulator/machine/wave.hpp"

#include <fmt/core.h>
#include <xmmintrin.h>

#include <cstring>
#include <stdexcept>

#include "suites/harness/device/device.hpp"

namespace hipconform::emulator {
namespace {

// The host's floating-point unit does the arithmetic, so its control register follows MODE.
class HostFloats {
 public:
  HostFloats() { _mm_setcsr(plain); }
  ~HostFloats() { _mm_setcsr(callers_); }
  HostFloats(const HostFloats&) = delete;
  HostFloats& operator=(const HostFloats&) = delete;

  void follow(u32 mode, Obeys obeys) {
    const u32 wanted = control_for(mode, obeys);
    if (wanted != current_) _mm_setcsr(wanted);
    current_ = wanted;
  }

 private:
  static constexpr u32 plain = _MM_MASK_MASK;
  static constexpr u32 subnormal_operands_are_zero = 0x40;

  static u32 control_for(u32 mode, Obeys obeys) {
    constexpr std::array<u32, 4> roundings = {_MM_ROUND_NEAREST, _MM_ROUND_UP, _MM_ROUND_DOWN,
                                              _MM_ROUND_TOWARD_ZERO};
    const u32 single = roundings[bit_field(mode, 0, 2)];
    const u32 wide = roundings[bit_field(mode, 2, 2)];
    const u32 flushing = (bit_field(mode, 4, 1) ? 0 : subnormal_operands_are_zero) |
                         (bit_field(mode, 5, 1) ? 0 : _MM_FLUSH_ZERO_ON);
    switch (obeys) {
      case Obeys::nothing: return plain;
      case Obeys::wide: return plain | wide;
      case Obeys::narrowing: return plain | wide | flushing;
      case Obeys::single:
      case Obeys::both: break;
    }
    if (obeys == Obeys::both && single != wide) {
      throw std::runtime_error("it is not documented which of two rounding modes applies");
    }
    return plain | single | flushing;
  }

  u32 callers_ = _mm_getcsr();
  u32 current_ = plain;
};

constexpr std::size_t junk_words = 509;  // A prime, so that neighbouring rows differ.

constexpr std::array<u64, junk_words> make_junk() {
  std::array<u64, junk_words> words{};
  Random random(0);
  for (u64& word : words) word = random.next();
  return words;
}

}  // namespace

void run(Wave& wave) {
  HostFloats floats;
  try {
    // A step that changes MODE leaves the inner loop with the wave still running.
    for (wave.state = WaveState::running; wave.state == WaveState::running;) {
      wave.chains = (wave.mode & mode::float_fields) == mode::plain_floats;
      floats.follow(wave.mode, Obeys::nothing);
      for (const Step* step = wave.next; step != nullptr; step = step->run(wave, step)) {
        wave.next = step;
        if (!wave.chains) floats.follow(wave.mode, step->obeys);
      }
    }
  } catch (const CannotRun&) {
    throw;  // With no address in it, a summary can group the checks that give the same reason.
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}, at {}", error.what(), wave.next->instruction));
  }
}

void check_mode(u32 value) {
  if ((value & mode::wide_subnormals) != mode::wide_subnormals) {
    throw CannotRun("the emulator lacks flushing of f16 and f64 subnormals");
  }
}

void fill_with_junk(std::span<std::byte> bytes) {
  static constexpr auto junk = make_junk();
  while (!bytes.empty()) {
    const std::size_t count = std::min(bytes.size(), sizeof(junk));
    std::memcpy(bytes.data(), junk.data(), count);
    bytes = bytes.subspan(count);
  }
}

}  // namespace hipconform::emulator
