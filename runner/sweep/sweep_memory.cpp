#include "runner/sweep/sweep_memory.hpp"

#include <algorithm>
#include <utility>

namespace hipconform {

SweepMemory::SweepMemory(Device& device, const Platform& platform)
    : device_(device), results_bytes_(std::size_t{platform.emulated() ? 16U : 64U} << 20) {}

SweepMemory::~SweepMemory() {
  if (host_digests_.host != nullptr) device_.release_host(host_digests_);
  if (results_) device_.release_host(host_results_);
}

void SweepMemory::select(const SweepLayout& layout, const CaseTable& table,
                         std::size_t digest_count) {
  // An odd number of cache lines, so that a wave's stores do not all fall into one cache set.
  result_stride_ = ((table.columns(0).count + 31) / 32 | 1) * 32;
  row_bytes_ = std::size_t{result_stride_} * layout.result_bytes;
  // Replacing a buffer can cost 50 ms, so each starts with room for any sweep over scalars or
  // pairs.
  grow(rows_, device_, CaseTable::page_rows * std::max(layout.operand_words, 8U));
  grow(columns_, device_, Grid::max_columns * std::max(layout.column_size, 16U));
  if (grow(digests_, device_, digest_count)) {
    if (host_digests_.host != nullptr) device_.release_host(std::exchange(host_digests_, {}));
    host_digests_ = device_.allocate_host(digest_count * sizeof(std::uint64_t));
  }
  columns_->write(table.device_columns());
}

void SweepMemory::write_rows(std::span<const std::uint32_t> words) { rows_->write(words); }

void SweepMemory::poison_digests(std::size_t count) {
  device_.fill(digests_->address(), poison_byte, count * sizeof(std::uint64_t));
}

void SweepMemory::poison_results(std::size_t rows) {
  if (!results_) {
    host_results_ = device_.allocate_host(2 * results_bytes_);
    results_.emplace(device_, results_bytes_);
  }
  device_.fill(results_->address(), poison_byte, rows * row_bytes_);
}

void SweepMemory::launch(KernelHandle kernel, const LaunchShape& shape, bool storing,
                         KernelArgument last) {
  const std::array addresses{rows_->address(), columns_->address(), digests_->address(),
                             storing ? results_->address() : 0};
  const auto address = [&](std::size_t k) { return std::as_bytes(std::span(&addresses[k], 1)); };
  device_.launch(kernel, shape, std::array{address(0), address(1), address(2), address(3), last});
}

std::span<const std::uint64_t> SweepMemory::fetch_digests(std::size_t count) {
  const std::span digests(static_cast<std::uint64_t*>(host_digests_.host), count);
  device_.synchronise();
  device_.download(std::as_writable_bytes(digests), digests_->address());
  return digests;
}

std::span<const std::byte> SweepMemory::fetch_results(std::size_t rows) {
  const std::span results(
      static_cast<std::byte*>(host_results_.host) + fetches_++ % 2 * results_bytes_,
      rows * row_bytes_);
  device_.download(results, results_->address());
  return results;
}

}  // namespace hipconform
