#pragma once

#include <optional>
#include <span>

#include "runner/sweep/case_table.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/device/platform.hpp"

namespace hipconform {

// Gives a buffer with room for `count`, and says whether it had to be made anew.
template <class T>
bool grow(std::optional<Buffer<T>>& buffer, Device& device, std::size_t count) {
  if (buffer && buffer->size() >= count) return false;
  buffer.emplace(device, count);
  return true;
}

// The memory that a sweep kernel reads and writes. It grows to fit the widest sweep so far.
class SweepMemory {
 public:
  SweepMemory(Device& device, const Platform& platform);
  ~SweepMemory();
  SweepMemory(const SweepMemory&) = delete;
  SweepMemory& operator=(const SweepMemory&) = delete;

  // Uploads the table's columns, and makes room for `digest_count` words of digests.
  void select(const SweepLayout& layout, const CaseTable& table, std::size_t digest_count);
  void write_rows(std::span<const std::uint32_t> words);

  // Call these before a launch, so that what it fails to write cannot look right.
  void poison_digests(std::size_t count);
  void poison_results(std::size_t rows);

  // Launches a kernel whose parameters are rows, columns, digests, results and then `last`.
  void launch(KernelHandle kernel, const LaunchShape& shape, bool storing, KernelArgument last);

  // Waits for the launch. They stay valid until the next call.
  std::span<const std::uint64_t> fetch_digests(std::size_t count);
  // They stay valid until the next call but one.
  std::span<const std::byte> fetch_results(std::size_t rows);

  // From one row's results to the next's, in cases and in bytes. A row is padded to whole vectors.
  std::uint32_t result_stride() const { return result_stride_; }
  std::size_t row_bytes() const { return row_bytes_; }
  std::size_t result_rows() const { return results_bytes_ / row_bytes_; }

 private:
  Device& device_;
  const std::size_t results_bytes_;
  std::optional<Buffer<std::uint32_t>> rows_;
  std::optional<Buffer<std::uint32_t>> columns_;
  std::optional<Buffer<std::uint64_t>> digests_;
  HostMemory host_digests_;
  std::optional<Buffer<std::byte>> results_;  // Made when first needed.
  HostMemory host_results_;                   // It has room for two copies.
  std::size_t fetches_ = 0;
  std::uint32_t result_stride_ = 0;
  std::size_t row_bytes_ = 1;
};

}  // namespace hipconform
