#include "runner/screen/unit_launcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "reports/model/units.hpp"

namespace hipconform {
namespace {

constexpr std::size_t max_digests = std::size_t{1} << 22;  // In one launch.
// Launches in a row that finish no task, before a unit counts as out of reach.
constexpr unsigned max_idle_launches = 6;

}  // namespace

UnitLauncher::UnitLauncher(Device& device, const Platform& platform, SweepMemory& memory,
                           ComputeUnits units)
    : device_(device),
      memory_(memory),
      units_(std::move(units)),
      lanes_(platform.wave_size),
      blocks_(blocks_to_fill(platform)) {}

// Each round moves a row on by one lane and one SIMD. The further step after each `lanes_` rounds
// makes it meet every lane of every SIMD once in 4 * lanes_ rounds.
unsigned UnitLauncher::lane_of(std::uint32_t row) const {
  return static_cast<unsigned>((row + round_) % lanes_);
}

unsigned UnitLauncher::simd_of(std::uint32_t row) const {
  return (row / lanes_ + round_ + round_ / lanes_) % simds_per_unit;
}

void UnitLauncher::select(KernelHandle kernel, const Sweep& sweep, const CaseTable& table) {
  const SweepLayout layout(sweep);
  kernel_ = kernel;
  table_ = &table;
  digest_words_ = layout.digest_words;
  memory_.select(layout, table, max_digests);
}

// Rows may begin and end within a tile, which takes up to two tiles more.
std::uint32_t UnitLauncher::max_rows() const {
  const std::size_t tiles = max_digests / (units_.ids.size() * digest_words_ * lanes_);
  return static_cast<std::uint32_t>((tiles - 2) * lanes_);
}

// One row of the results is the spare one.
std::size_t UnitLauncher::max_rows_stored() const {
  return std::min(memory_.result_rows() - 1, max_digests / (digest_words_ * lanes_));
}

UnitLauncher::PlacedTile UnitLauncher::tile_of(RowOnUnit row) const {
  return {row.row / lanes_ - first_ / lanes_,
          units_.ids[row.unit] * simds_per_unit + simd_of(row.row)};
}

std::size_t UnitLauncher::digest_at(std::size_t task, unsigned word, std::uint32_t row) const {
  return (task * digest_words_ + word) * lanes_ + lane_of(row);
}

void UnitLauncher::start_on_every_unit(std::uint32_t first, std::uint32_t count) {
  first_ = first;
  count_ = count;
  const std::uint32_t begin = first / lanes_ * lanes_;
  const std::uint32_t end = (first + count + lanes_ - 1) / lanes_ * lanes_;
  const std::size_t words = table_->device_rows(first, 1).size();
  std::vector<std::uint32_t> tiles((end - begin) * words);
  for (std::uint32_t row = begin; row < end; ++row) {
    // A lane with no row of its own repeats the nearest.
    const std::size_t slot = (row - begin) / lanes_ * lanes_ + lane_of(row);
    std::ranges::copy(table_->device_rows(std::clamp(row, first, first + count - 1), 1),
                      &tiles[slot * words]);
  }
  memory_.write_rows(tiles);

  tasks_.clear();
  for (unsigned unit = 0; unit < units_.ids.size(); ++unit) {
    for (std::uint32_t row = begin; row < end; row += lanes_)
      tasks_.push_back(tile_of({row, unit}));
  }
  storing_ = false;
  start_tasks();
}

void UnitLauncher::finish_on_every_unit(std::vector<RowDigests>& digests, ThreadPool& pool) {
  const std::span<const std::uint64_t> all = finish_tasks();
  const std::size_t tiles = tasks_.size() / units_.ids.size();
  std::vector<std::size_t> offsets(count_);  // Within one unit's digests.
  for (std::uint32_t i = 0; i < count_; ++i)
    offsets[i] = digest_at(tile_of({first_ + i, 0}).tile, 0, first_ + i);
  digests.resize(units_.ids.size());
  pool.for_ranges(digests.size(), 1, [&](std::size_t unit, std::size_t) {
    digests[unit].reshape(digest_words_, count_);
    for (unsigned word = 0; word < digest_words_; ++word) {
      const std::uint64_t* own = &all[(unit * tiles * digest_words_ + word) * lanes_];
      std::ranges::transform(offsets, digests[unit].word(word).begin(),
                             [own](std::size_t offset) { return own[offset]; });
    }
  });
}

void UnitLauncher::start_on(std::span<const RowOnUnit> rows, bool storing) {
  tasks_.clear();
  asked_.clear();
  storing_ = storing;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers;
  for (const RowOnUnit& row : rows) {
    const PlacedTile tile = tile_of(row);
    auto number = static_cast<std::uint32_t>(tasks_.size());
    if (storing) number = numbers.try_emplace({tile.tile, tile.simd}, number).first->second;
    if (number == tasks_.size()) tasks_.push_back(tile);
    asked_.emplace_back(row.row, number);
  }
  if (storing) {
    std::vector result_rows(tasks_.size() * lanes_, static_cast<std::uint32_t>(rows.size()));
    for (std::uint32_t k = 0; k < asked_.size(); ++k)
      result_rows[asked_[k].second * lanes_ + lane_of(asked_[k].first)] = k;
    grow(result_rows_, device_, std::bit_ceil(result_rows.size()));
    result_rows_->write(result_rows);
    memory_.poison_results(rows.size());
  }
  start_tasks();
}

void UnitLauncher::finish_on(RowDigests& digests) {
  const std::span<const std::uint64_t> all = finish_tasks();
  digests.reshape(digest_words_, asked_.size());
  for (unsigned word = 0; word < digest_words_; ++word) {
    std::ranges::transform(asked_, digests.word(word).begin(), [&](const auto& asked) {
      return all[digest_at(asked.second, word, asked.first)];
    });
  }
}

void UnitLauncher::start_tasks() {
  unfinished_.resize(tasks_.size());
  std::iota(unfinished_.begin(), unfinished_.end(), 0);
  grow(queued_tasks_, device_, max_digests / lanes_);
  grow(ran_in_, device_, max_digests / lanes_);
  device_.fill(ran_in_->address(), poison_byte, tasks_.size() * sizeof(std::uint32_t));
  memory_.poison_digests(tasks_.size() * digest_words_ * lanes_);
  launch_unfinished_tasks(0);
}

void UnitLauncher::launch_unfinished_tasks(unsigned attempt) {
  // A counting sort by SIMD. Each queue's end first counts its tasks, and then fills them in.
  std::vector<hc::TaskQueue> queues((units_.ids.back() + 1) * simds_per_unit);
  for (const std::uint32_t number : unfinished_) ++queues[tasks_[number].simd].end;
  std::uint32_t begin = 0;
  for (hc::TaskQueue& queue : queues) {
    queue.next = begin;
    begin += std::exchange(queue.end, begin);
  }
  std::vector<hc::Task> queued(unfinished_.size());
  for (const std::uint32_t number : unfinished_)
    queued[queues[tasks_[number].simd].end++] = {tasks_[number].tile, number};

  grow(queues_, device_, queues.size());
  queues_->write(queues);
  queued_tasks_->write(queued);
  const hc::ScreenLaunch launch{.queues = queues_->address(),
                                .tasks = queued_tasks_->address(),
                                .result_rows = storing_ ? result_rows_->address() : 0,
                                .ran_in = ran_in_->address(),
                                .simds = static_cast<std::uint32_t>(queues.size()),
                                .lanes = lanes_,
                                .columns = table_->columns(0).count,
                                .result_stride = memory_.result_stride()};
  memory_.launch(kernel_, {.grid = {blocks_ << attempt}, .block = {hc::screen_block_threads}},
                 storing_, std::as_bytes(std::span(&launch, 1)));
}

// A task is done only if its record names its SIMD. The others are launched again.
std::span<const std::uint64_t> UnitLauncher::finish_tasks() {
  std::vector<std::uint32_t> ran_in(tasks_.size());
  for (unsigned idle_launches = 0;; launch_unfinished_tasks(idle_launches)) {
    device_.synchronise();
    device_.download(std::as_writable_bytes(std::span(ran_in)), ran_in_->address());
    const std::size_t done = std::erase_if(
        unfinished_, [&](std::uint32_t number) { return ran_in[number] == tasks_[number].simd; });
    if (unfinished_.empty()) return memory_.fetch_digests(tasks_.size() * digest_words_ * lanes_);
    idle_launches = done > 0 ? 0 : idle_launches + 1;
    if (idle_launches == max_idle_launches) break;
  }
  std::set<unsigned> missed;
  for (const std::uint32_t number : unfinished_)
    missed.insert(tasks_[number].simd / simds_per_unit);
  throw std::runtime_error(
      fmt::format("{} could not be reached: in {} launches, no wave finished its work there",
                  describe_units({missed.begin(), missed.end()}), max_idle_launches));
}

}  // namespace hipconform
