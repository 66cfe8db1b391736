#pragma once

#include <optional>
#include <utility>

#include "runner/emulator/launch/scheduler.hpp"

namespace hipconform::emulator {

// Runs packets, one at a time, in the way that a check has asked for.
class Launcher final : public Emulation {
 public:
  explicit Launcher(unsigned threads) : scheduler_(threads) {}

  // The arguments, and what it throws, are those of Dispatch. A kernel's fault throws too.
  // The blocks of a cooperative launch wait for one another, so they must be interleaved.
  void run(const Generation& generation, const AddressSpace& memory, Module& module, u64 packet,
           bool cooperative = false) {
    const Dispatch dispatch(generation, memory, module, packet, slack_);
    if (!interleaving_ && !cooperative) {
      ran_approximate_ |= scheduler_.run_in_parallel(dispatch, block_stride_);
      return;
    }
    Random fixed_order(1);
    ran_approximate_ |=
        scheduler_.run_interleaved(dispatch, interleaving_ ? *interleaving_ : fixed_order);
  }

  void set_slack(Slack slack) override { slack_ = slack; }
  bool take_approximate() override { return std::exchange(ran_approximate_, false); }
  void begin_weak_memory(std::uint64_t seed) override { interleaving_.emplace(seed); }
  void end_weak_memory() override { interleaving_.reset(); }
  void set_block_stride(std::uint64_t stride) override { block_stride_ = stride; }

 private:
  Scheduler scheduler_;
  Slack slack_;
  u64 block_stride_ = 1;
  bool ran_approximate_ = false;
  std::optional<Random> interleaving_;
};

}  // namespace hipconform::emulator
