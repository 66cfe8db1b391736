#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>

#include "runner/sweep/case_table.hpp"
#include "runner/sweep/keyed_digests.hpp"
#include "runner/system/cache.hpp"

namespace hipconform {

// A row's digest in each plane: the sum of its canonical results, each times its column's weight.
using RowDigest = std::array<std::uint64_t, 2>;

// The digests that a right device gives. They depend on rule and grid alone, so all forms of a
// function share them, and those of large grids are cached.
class GoldenDigests {
 public:
  GoldenDigests(ThreadPool& pool, Cache& cache, golden::SimdLevel level);

  // For the rows from `first` on, in the table's current page.
  void compute(const Sweep& sweep, const CaseTable& table, std::uint32_t first,
               std::span<RowDigest> digests);

 private:
  // The digests of the grid's own rows in one page, as far as they are known.
  struct Page {
    std::vector<std::uint64_t> digests;  // By row, then by word of the result.
    std::vector<std::uint8_t> known;
    std::size_t missing = 0;
  };

  void compute_keyed(const Sweep& sweep, const CaseTable& table, std::uint32_t first,
                     std::span<RowDigest> digests);
  void compute_every_pair(const Sweep& sweep, const CaseTable& table, std::uint32_t first,
                          std::span<RowDigest> digests);
  const Page& page_with(const Sweep& sweep, const CaseTable& table, std::uint32_t first,
                        std::size_t count);
  std::vector<RowDigest> digest_rows(const ValueRule& rule, const CaseTable& table,
                                     const std::vector<std::uint32_t>& rows);

  ThreadPool& pool_;
  Cache& cache_;
  golden::SimdLevel level_;
  std::string code_identity_;
  std::map<std::string, Page> pages_;
  std::string keyed_name_;
  std::unique_ptr<KeyedDigests> keyed_;
};

}  // namespace hipconform
