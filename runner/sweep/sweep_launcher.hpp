#pragma once

#include <optional>
#include <span>

#include "runner/sweep/case_table.hpp"
#include "runner/sweep/row_digests.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/device/platform.hpp"

namespace hipconform {

// Launches sweep kernels, and owns their memory on the device.
class SweepLauncher {
 public:
  SweepLauncher(Device& device, const Platform& platform);
  ~SweepLauncher();
  SweepLauncher(const SweepLauncher&) = delete;
  SweepLauncher& operator=(const SweepLauncher&) = delete;

  void select(KernelHandle kernel, const Sweep& sweep, const CaseTable& table);

  // Starts the kernel on `rows`, given as their words. finish() gives their digests.
  void start(std::span<const std::uint32_t> rows);
  void finish(RowDigests& digests);

  // As start(), but the kernel stores its results too: at most max_rows_stored() of them.
  void start_storing(std::span<const std::uint32_t> rows);
  // After finish(). They stay valid until the next call but one.
  std::span<const std::byte> fetch_results();

  std::size_t max_rows_stored() const { return results_bytes_ / row_bytes(); }
  // From one row's results to the next's. A row is padded to whole vectors.
  std::size_t row_bytes() const {
    return std::size_t{launch_.result_stride} * layout_->result_bytes;
  }

 private:
  void launch(std::span<const std::uint32_t> rows, DeviceAddress results);

  Device& device_;
  const std::uint32_t threads_to_fill_;  // How many keep the whole device busy.
  const std::size_t results_bytes_;
  // These grow to fit the widest sweep so far.
  std::optional<Buffer<std::uint32_t>> rows_;
  std::optional<Buffer<std::uint32_t>> columns_;
  std::optional<Buffer<std::uint64_t>> digests_;
  HostMemory host_digests_;
  std::optional<Buffer<std::byte>> results_;  // Made when first needed, with room for two copies.
  HostMemory host_results_;

  KernelHandle kernel_{};
  std::optional<SweepLayout> layout_;
  hc::SweepLaunch launch_{};
  std::uint32_t segments_ = 1;
  std::size_t fetches_ = 0;
};

}  // namespace hipconform
