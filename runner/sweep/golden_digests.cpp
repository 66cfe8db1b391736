#include "runner/sweep/golden_digests.hpp"

#include <fmt/core.h>

#include <cstring>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "base/host.hpp"

namespace hipconform {
namespace {

// Digests that take less than this on one core are not worth a file in the cache.
constexpr double min_seconds_cached = 0.002;
constexpr std::size_t max_bytes_remembered = 96 << 20;

}  // namespace

GoldenDigests::GoldenDigests(ThreadPool& pool, Cache& cache, numeric::SimdLevel level)
    : pool_(pool), cache_(cache), level_(level), code_identity_(build_id()) {}

void GoldenDigests::compute(const GoldenFunction& function, const CaseTable& table, unsigned lane,
                            std::uint32_t first, std::size_t count, RowDigests& digests) {
  digests.reshape(function.result.words(), count);
  if (table.pairing() == Pairing::every_pair) {
    compute_every_pair(function, table, lane, first, digests);
  } else if (table.grid().row_key) {
    compute_keyed(function, table, lane, first, digests);
  } else {
    compute_from_page(function, table, lane, first, digests);
  }
}

void GoldenDigests::make_room(std::size_t bytes) {
  bytes_remembered_ += bytes;
  if (bytes_remembered_ <= max_bytes_remembered) return;
  pages_.clear();
  all_values_.clear();
  bytes_remembered_ = bytes;
}

// A weight follows its column into every lane, so each lane's digest is that of one of the grid's
// own rows. Those are computed when first asked for, and the page is cached once all are known.
void GoldenDigests::compute_from_page(const GoldenFunction& function, const CaseTable& table,
                                      unsigned lane, std::uint32_t first, RowDigests& digests) {
  const std::string key = fmt::format("golden digests, build {}: {} over {}, page {}",
                                      code_identity_, function.key(), table.name(), table.page());
  const std::size_t rows = table.rows_in_page();
  const unsigned words = digests.words();
  const std::size_t bytes = rows * words * sizeof(std::uint64_t);
  const bool cached =
      static_cast<double>(rows * table.columns(0).count) * function.seconds_per_case() >=
      min_seconds_cached;

  if (!pages_.contains(key)) make_room(bytes);
  Page& page = pages_[key];
  if (page.known.empty()) {
    const std::optional<std::string> stored = cached ? cache_.load(key) : std::nullopt;
    const bool whole = stored && stored->size() == bytes;
    page = {std::vector<std::uint64_t>(rows * words), std::vector<std::uint8_t>(rows, whole),
            whole ? 0 : rows};
    if (whole) std::memcpy(page.digests.data(), stored->data(), bytes);
  }

  std::vector<std::uint32_t> wanted;
  for (std::uint32_t i = 0; i < digests.rows() && page.missing != 0; ++i) {
    const std::uint32_t source = table.source_row(lane, first + i);
    if (std::exchange(page.known[source], 1) == 0) wanted.push_back(source);
  }
  const std::vector<Digest> fresh = digest_rows(function, table, wanted);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    std::copy_n(fresh[i].begin(), words, &page.digests[wanted[i] * words]);
  }
  page.missing -= wanted.size();
  if (!wanted.empty() && page.missing == 0 && cached) {
    cache_.store(key, {reinterpret_cast<const char*>(page.digests.data()), bytes});
  }

  for (unsigned word = 0; word < words; ++word) {
    std::uint32_t row = first;
    for (std::uint64_t& digest : digests.word(word)) {
      digest = page.digests[table.source_row(lane, row++) * words + word];
    }
  }
}

// Column c gives the low lane the operand c, and row r gives the high lane the operand r. With f
// for the function and w for the weights, every row's low digest is therefore the sum of
// f(c) * w[c], and row r's high digest is f(r) times the sum of w[c]. So 2^16 values of f give the
// digests of all 2^32 cases.
void GoldenDigests::compute_every_pair(const GoldenFunction& function, const CaseTable& table,
                                       unsigned lane, std::uint32_t first, RowDigests& digests) {
  if (!all_values_.contains(function.key())) make_room(table.rows_in_page() * sizeof(Bits));
  std::vector<Bits>& values = all_values_[function.key()];
  if (values.empty()) {
    values.resize(table.rows_in_page());
    pool_.for_ranges(values.size(), 512, [&](std::size_t begin, std::size_t end) {
      const numeric::DefaultFloatMode mode;
      for (Bits operand = begin; operand < end; ++operand)
        values[operand] = function.value({operand});
    });
  }
  const std::vector<PerCase<std::uint32_t>>& weights = table.columns(lane).weights;
  for (unsigned word = 0; word < digests.words(); ++word) {
    const auto f = [&](std::size_t operand) { return values[operand] >> 32 * word & 0xffffffff; };
    std::uint64_t sum = 0;
    for (std::size_t c = 0; c < values.size(); ++c) {
      sum += (lane == 0 ? f(c) : 1) * weights[c / cases_per_tile][c % cases_per_tile];
    }
    std::uint32_t row = first;
    for (std::uint64_t& digest : digests.word(word)) digest = lane == 0 ? sum : f(row++) * sum;
  }
}

// Rows with the same key have the same digest, so only the first row of each key is computed.
// Looking up only reads the hash table and runs on every core. Inserting is left to one thread, and
// meets only the rows that missed.
void GoldenDigests::compute_keyed(const GoldenFunction& function, const CaseTable& table,
                                  unsigned lane, std::uint32_t first, RowDigests& digests) {
  if (digests.words() != 1) throw std::logic_error("a row key needs a result of one word");
  if (const std::string name = function.key() + " over " + table.name(); name != keyed_name_) {
    keyed_ = std::make_unique<KeyedDigests>();
    keyed_name_ = name;
  }
  keyed_->make_room(digests.rows());
  const std::span<std::uint64_t> out = digests.word(0);
  const auto source_of = [&](std::size_t i) {
    return table.source_row(lane, static_cast<std::uint32_t>(first + i));
  };
  const auto key_at = [&](std::size_t i) { return table.row_keys()[source_of(i)]; };

  std::mutex mutex;
  std::vector<std::size_t> misses;
  pool_.for_ranges(out.size(), 2048, [&](std::size_t begin, std::size_t end) {
    std::vector<std::size_t> own;
    for (std::size_t i = begin; i < end; ++i) {
      keyed_->prefetch(key_at(std::min(i + 16, end - 1)));
      const KeyedDigests::Slot& slot = keyed_->slot_of(key_at(i));
      out[i] = slot.digest;
      if (slot.key == KeyedDigests::vacant) own.push_back(i);
    }
    const std::scoped_lock lock(mutex);
    misses.insert(misses.end(), own.begin(), own.end());
  });

  std::vector<std::uint32_t> wanted;
  for (const std::size_t i : misses) {
    if (keyed_->claim(key_at(i))) wanted.push_back(source_of(i));
  }
  const std::vector<Digest> fresh = digest_rows(function, table, wanted);
  for (std::size_t k = 0; k < wanted.size(); ++k) {
    keyed_->slot_of(table.row_keys()[wanted[k]]).digest = fresh[k][0];
  }
  for (const std::size_t i : misses) out[i] = keyed_->slot_of(key_at(i)).digest;
}

std::vector<GoldenDigests::Digest> GoldenDigests::digest_rows(
    const GoldenFunction& function, const CaseTable& table,
    const std::vector<std::uint32_t>& rows) {
  const LaneColumns& columns = table.columns(0);
  const unsigned words = function.result.words();
  std::vector<Digest> digests(rows.size());
  // Several rows meet each tile while it is in the L1 cache.
  constexpr std::size_t max_grain = 64;
  const std::size_t grain = std::clamp<std::size_t>(rows.size() / (4 * pool_.size()), 1, max_grain);
  pool_.for_ranges(rows.size(), grain, [&](std::size_t begin, std::size_t end) {
    ResultWords values;
    ColumnCache cache;
    std::array<Digest, max_grain> sums{};
    for (std::size_t tile = 0; tile < columns.tiles(); ++tile) {
      Cases cases = columns.cases(level_, {}, tile);
      cache.filled.reset();
      cases.cache = &cache;
      for (std::size_t i = begin; i < end; ++i) {
        cases.row = table.row_words(rows[i]);
        function.evaluate(cases, values);
        for (unsigned w = 0; w < words; ++w) {
          sums[i - begin][w] += numeric::weighted_sum(level_, values[w].data(),
                                                      columns.weights[tile].data(), cases.count);
        }
      }
    }
    std::copy_n(sums.begin(), end - begin, &digests[begin]);
  });
  return digests;
}

}  // namespace hipconform
