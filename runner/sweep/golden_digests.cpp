#include "runner/sweep/golden_digests.hpp"

#include <fmt/core.h>

#include <cstring>
#include <mutex>
#include <utility>

#include "runner/system/host.hpp"

namespace hipconform {
namespace {

// Below this, computing a page's digests is as quick as reading them.
constexpr std::uint64_t fewest_cases_cached = std::uint64_t{1} << 26;
constexpr std::size_t most_pages_remembered = 256;

}  // namespace

GoldenDigests::GoldenDigests(ThreadPool& pool, Cache& cache, golden::SimdLevel level)
    : pool_(pool), cache_(cache), level_(level), code_identity_(build_id()) {}

void GoldenDigests::compute(const Sweep& sweep, const CaseTable& table, std::uint32_t first,
                            std::span<RowDigest> digests) {
  if (table.pairing() == Pairing::every_pair) {
    compute_every_pair(sweep, table, first, digests);
    return;
  }
  if (table.grid().row_key) {
    compute_keyed(sweep, table, first, digests);
    return;
  }
  const Page& page = page_with(sweep, table, first, digests.size());
  const unsigned words = sweep.rule.signature.result.words();
  for (std::uint32_t i = 0; i < digests.size(); ++i) {
    const std::uint32_t row = first + i;
    digests[i] = {page.digests[row * words], 0};
    if (words == 2) digests[i][1] = page.digests[row * words + 1];
    if (sweep.lanes == 2) digests[i][1] = page.digests[table.source_row(1, row)];
  }
}

const GoldenDigests::Page& GoldenDigests::page_with(const Sweep& sweep, const CaseTable& table,
                                                    std::uint32_t first, std::size_t count) {
  const std::string key = fmt::format("golden digests, build {}: {} over {}, page {}",
                                      code_identity_, sweep.rule.name, table.name(), table.page());
  const std::size_t rows = table.rows_in_page();
  const unsigned words = sweep.rule.signature.result.words();
  const std::size_t bytes = rows * words * sizeof(std::uint64_t);
  const bool cached = rows * table.columns(0).count >= fewest_cases_cached;

  if (pages_.size() >= most_pages_remembered && !pages_.contains(key)) pages_.clear();
  Page& page = pages_[key];
  if (page.known.empty()) {
    const std::optional<std::string> stored = cached ? cache_.load(key) : std::nullopt;
    const bool whole = stored && stored->size() == bytes;
    page = {std::vector<std::uint64_t>(rows * words), std::vector<std::uint8_t>(rows, whole),
            whole ? 0 : rows};
    if (whole) std::memcpy(page.digests.data(), stored->data(), bytes);
  }
  if (page.missing == 0) return page;

  std::vector<std::uint32_t> wanted;
  for (std::uint32_t row = first; row < first + count; ++row) {
    for (unsigned lane = 0; lane < sweep.lanes; ++lane) {
      const std::uint32_t source = table.source_row(lane, row);
      if (std::exchange(page.known[source], 1) == 0) wanted.push_back(source);
    }
  }
  const std::vector<RowDigest> fresh = digest_rows(sweep.rule, table, wanted);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    std::copy_n(fresh[i].begin(), words, &page.digests[wanted[i] * words]);
  }
  page.missing -= wanted.size();
  if (page.missing == 0 && cached) {
    cache_.store(key, {reinterpret_cast<const char*>(page.digests.data()), bytes});
  }
  return page;
}

// The low lane meets the same values in every row, and the high lane one value a row.
void GoldenDigests::compute_every_pair(const Sweep& sweep, const CaseTable& table,
                                       std::uint32_t first, std::span<RowDigest> digests) {
  Page& values = pages_["values of " + sweep.rule.name];
  if (values.digests.empty()) {
    values.digests.resize(table.rows_in_page());
    pool_.for_ranges(values.digests.size(), 512, [&](std::size_t begin, std::size_t end) {
      const golden::DefaultFloatMode mode;
      for (Bits operand = begin; operand < end; ++operand) {
        values.digests[operand] = canonical(sweep.rule, sweep.rule.plain({operand}).bits);
      }
    });
  }
  std::uint64_t low_digest = 0;
  std::uint64_t high_weight = 0;
  for (std::size_t c = 0; c < values.digests.size(); ++c) {
    low_digest += values.digests[c] * table.columns(0).weights[c / Cases::most][c % Cases::most];
    high_weight += table.columns(1).weights[c / Cases::most][c % Cases::most];
  }
  for (std::size_t i = 0; i < digests.size(); ++i) {
    digests[i] = {low_digest, values.digests[first + i] * high_weight};
  }
}

void GoldenDigests::compute_keyed(const Sweep& sweep, const CaseTable& table, std::uint32_t first,
                                  std::span<RowDigest> digests) {
  if (const std::string name = sweep.rule.name + " over " + table.name(); name != keyed_name_) {
    keyed_.reset();  // Before the next is made, so that only one is ever in memory.
    keyed_ = std::make_unique<KeyedDigests>(
        std::min<std::uint64_t>(KeyedDigests::most_slots, 4 * table.grid().rows));
    keyed_name_ = name;
  }
  keyed_->make_room(digests.size() * sweep.lanes);
  const auto key_of = [&](unsigned lane, std::size_t i) {
    return table.row_keys()[table.source_row(lane, static_cast<std::uint32_t>(first + i))];
  };

  std::mutex mutex;
  std::vector<std::pair<std::uint32_t, unsigned>> misses;  // Index into `digests`, and lane.
  pool_.for_ranges(digests.size(), 2048, [&](std::size_t begin, std::size_t end) {
    decltype(misses) own;
    for (std::size_t i = begin; i < end; ++i) {
      digests[i] = {};
      for (unsigned lane = 0; lane < sweep.lanes; ++lane) {
        keyed_->prefetch(key_of(lane, std::min(i + 16, end - 1)));
        const KeyedDigests::Slot& slot = keyed_->slot_of(key_of(lane, i));
        digests[i][lane] = slot.digest;
        if (slot.key == KeyedDigests::vacant) own.emplace_back(i, lane);
      }
    }
    const std::scoped_lock lock(mutex);
    misses.insert(misses.end(), own.begin(), own.end());
  });

  std::vector<std::uint32_t> wanted;
  for (const auto& [i, lane] : misses) {
    if (keyed_->claim(key_of(lane, i))) wanted.push_back(table.source_row(lane, first + i));
  }
  const std::vector<RowDigest> fresh = digest_rows(sweep.rule, table, wanted);
  for (std::size_t k = 0; k < wanted.size(); ++k) {
    keyed_->slot_of(table.row_keys()[wanted[k]]).digest = fresh[k][0];
  }
  for (const auto& [i, lane] : misses) digests[i][lane] = keyed_->slot_of(key_of(lane, i)).digest;
}

std::vector<RowDigest> GoldenDigests::digest_rows(const ValueRule& rule, const CaseTable& table,
                                                  const std::vector<std::uint32_t>& rows) {
  const LaneColumns& columns = table.columns(0);
  const unsigned words = rule.signature.result.words();
  std::vector<RowDigest> digests(rows.size());
  // Several rows meet each tile while it is in the L1 cache.
  const std::size_t grain = std::clamp<std::size_t>(rows.size() / (4 * pool_.size()), 1, 32);
  pool_.for_ranges(rows.size(), grain, [&](std::size_t begin, std::size_t end) {
    ResultWords values;
    std::array<RowDigest, 32> sums{};
    for (std::size_t tile = 0; tile < columns.tiles(); ++tile) {
      Cases cases = columns.cases(level_, {}, tile);
      for (std::size_t i = begin; i < end; ++i) {
        cases.row = table.row_words(rows[i]);
        evaluate(rule, cases, values);
        for (unsigned w = 0; w < words; ++w) {
          sums[i - begin][w] += golden::weighted_sum(level_, values[w].data(),
                                                     columns.weights[tile].data(), cases.count);
        }
      }
    }
    std::copy_n(sums.begin(), end - begin, &digests[begin]);
  });
  return digests;
}

}  // namespace hipconform
