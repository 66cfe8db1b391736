#include "runner/sweep/sweep_launcher.hpp"

#include <algorithm>
#include <utility>

namespace hipconform {
namespace {

using hc::sweep_block_threads;
constexpr std::uint32_t min_columns_per_thread = 64;

constexpr std::uint32_t divide_up(std::uint32_t a, std::uint32_t b) { return (a + b - 1) / b; }

// Whether the buffer had to be made anew.
template <class T>
bool grow(std::optional<Buffer<T>>& buffer, Device& device, std::size_t count) {
  if (buffer && buffer->size() >= count) return false;
  buffer.emplace(device, count);
  return true;
}

}  // namespace

SweepLauncher::SweepLauncher(Device& device, const Platform& platform)
    : device_(device),
      threads_to_fill_(platform.compute_units * (platform.emulated() ? 512 : 2048)),
      results_bytes_(std::size_t{platform.emulated() ? 16U : 64U} << 20) {}

SweepLauncher::~SweepLauncher() {
  if (host_digests_.host != nullptr) device_.release_host(host_digests_);
  if (results_) device_.release_host(host_results_);
}

void SweepLauncher::select(KernelHandle kernel, const Sweep& sweep, const CaseTable& table) {
  kernel_ = kernel;
  layout_.emplace(sweep);
  launch_.columns = table.columns(0).count;
  // An odd number of cache lines, so that a wave's stores do not all fall into one cache set.
  launch_.result_stride = (divide_up(launch_.columns, 32) | 1) * 32;
  // Replacing a buffer can cost 50 ms, so each starts with room for any sweep over scalars or
  // pairs.
  grow(rows_, device_, CaseTable::page_rows * std::max(layout_->operand_words, 8U));
  grow(columns_, device_, Grid::max_columns * std::max(layout_->column_size, 16U));
  if (grow(
          digests_, device_,
          std::max(threads_to_fill_, CaseTable::page_rows) * std::max(layout_->digest_words, 2U))) {
    if (host_digests_.host != nullptr) device_.release_host(std::exchange(host_digests_, {}));
    host_digests_ = device_.allocate_host(digests_->size() * sizeof(std::uint64_t));
  }
  columns_->write(table.device_columns());
}

void SweepLauncher::start(std::span<const std::uint32_t> rows) { launch(rows, 0); }

void SweepLauncher::start_storing(std::span<const std::uint32_t> rows) {
  if (!results_) {
    host_results_ = device_.allocate_host(2 * results_bytes_);
    results_.emplace(device_, results_bytes_);
  }
  device_.fill(results_->address(), poison_byte,
               rows.size() / layout_->operand_words * row_bytes());
  launch(rows, results_->address());
}

void SweepLauncher::launch(std::span<const std::uint32_t> rows, DeviceAddress results) {
  launch_.rows = static_cast<std::uint32_t>(rows.size() / layout_->operand_words);
  // Few rows would leave most of the device idle, so each is then split among several threads.
  const std::uint32_t wanted = std::max(1U, threads_to_fill_ / std::max(launch_.rows, 32U));
  launch_.columns_per_block = std::max(divide_up(launch_.columns, wanted), min_columns_per_thread);
  segments_ = divide_up(launch_.columns, launch_.columns_per_block);

  rows_->write(rows);
  device_.fill(digests_->address(), poison_byte,
               sizeof(std::uint64_t) * segments_ * layout_->digest_words * launch_.rows);
  const std::array addresses{rows_->address(), columns_->address(), digests_->address(), results};
  const auto bytes_of = [](const auto& value) { return std::as_bytes(std::span(&value, 1)); };
  const std::array<KernelArgument, 5> arguments{bytes_of(addresses[0]), bytes_of(addresses[1]),
                                                bytes_of(addresses[2]), bytes_of(addresses[3]),
                                                bytes_of(launch_)};
  device_.launch(kernel_,
                 {.grid = {divide_up(launch_.rows, sweep_block_threads), segments_},
                  .block = {sweep_block_threads}},
                 arguments);
}

void SweepLauncher::finish(RowDigests& digests) {
  const std::size_t rows = launch_.rows;
  const std::size_t parts = std::size_t{segments_} * layout_->digest_words;
  const std::span sums(static_cast<std::uint64_t*>(host_digests_.host), parts * rows);
  device_.synchronise();
  device_.download(std::as_writable_bytes(sums), digests_->address());
  digests.reshape(layout_->digest_words, rows);
  for (unsigned part = 0; part < parts; ++part) {
    const std::span<std::uint64_t> word = digests.word(part % layout_->digest_words);
    if (part < layout_->digest_words) std::ranges::fill(word, 0);
    for (std::size_t row = 0; row < rows; ++row) word[row] += sums[part * rows + row];
  }
}

std::span<const std::byte> SweepLauncher::fetch_results() {
  const std::span results(
      static_cast<std::byte*>(host_results_.host) + fetches_++ % 2 * results_bytes_,
      launch_.rows * row_bytes());
  device_.download(results, results_->address());
  return results;
}

}  // namespace hipconform
