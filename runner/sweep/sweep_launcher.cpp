#include "runner/sweep/sweep_launcher.hpp"

#include <algorithm>
#include <iterator>

namespace hipconform {
namespace {

using hc::sweep_block_threads;
constexpr std::uint32_t min_columns_per_thread = 64;
// Blocks finish at different times. With shorter threads there are more blocks than fit on the
// device at once, and the late ones fill the gaps.
constexpr std::uint32_t max_columns_per_thread = 16384;

constexpr std::uint32_t divide_up(std::uint32_t a, std::uint32_t b) { return (a + b - 1) / b; }

}  // namespace

void SweepLauncher::select(KernelHandle kernel, const Sweep& sweep, const CaseTable& table,
                           std::uint64_t) {
  kernel_ = kernel;
  table_ = &table;
  layout_.emplace(sweep);
  launch_.columns = table.columns(0).count;
  const std::uint64_t threads_for_page = std::min<std::uint64_t>(table.grid().rows, max_rows()) *
                                         divide_up(launch_.columns, max_columns_per_thread);
  const auto max_threads = std::max<std::size_t>({threads_to_fill_, max_rows(), threads_for_page});
  memory_.select(*layout_, table, max_threads * std::max(layout_->digest_words, 2U));
  launch_.result_stride = memory_.result_stride();
}

void SweepLauncher::start(std::uint32_t first, std::uint32_t count) {
  launch(table_->device_rows(first, count), false);
}

void SweepLauncher::start_storing(std::span<const std::uint32_t> rows) {
  std::vector<std::uint32_t> words;
  for (const std::uint32_t row : rows)
    std::ranges::copy(table_->device_rows(row, 1), std::back_inserter(words));
  memory_.poison_results(rows.size());
  launch(words, true);
}

void SweepLauncher::launch(std::span<const std::uint32_t> row_words, bool storing) {
  launch_.rows = static_cast<std::uint32_t>(row_words.size() / layout_->operand_words);
  // Few rows would leave most of the device idle, so each is then split among several threads.
  const std::uint32_t wanted = std::max(1U, threads_to_fill_ / std::max(launch_.rows, 32U));
  launch_.columns_per_block = std::clamp(divide_up(launch_.columns, wanted), min_columns_per_thread,
                                         max_columns_per_thread);
  segments_ = divide_up(launch_.columns, launch_.columns_per_block);

  memory_.write_rows(row_words);
  memory_.poison_digests(std::size_t{segments_} * layout_->digest_words * launch_.rows);
  memory_.launch(kernel_,
                 {.grid = {divide_up(launch_.rows, sweep_block_threads), segments_},
                  .block = {sweep_block_threads}},
                 storing, std::as_bytes(std::span(&launch_, 1)));
}

void SweepLauncher::finish(RowDigests& digests) {
  const std::size_t rows = launch_.rows;
  const std::size_t parts = std::size_t{segments_} * layout_->digest_words;
  const std::span<const std::uint64_t> sums = memory_.fetch_digests(parts * rows);
  digests.reshape(layout_->digest_words, rows);
  for (unsigned part = 0; part < parts; ++part) {
    const std::span<std::uint64_t> word = digests.word(part % layout_->digest_words);
    if (part < layout_->digest_words) {
      std::ranges::copy(sums.subspan(part * rows, rows), word.begin());
    } else {
      for (std::size_t row = 0; row < rows; ++row) word[row] += sums[part * rows + row];
    }
  }
}

}  // namespace hipconform
