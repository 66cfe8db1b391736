#pragma once

#include <array>
#include <map>
#include <memory>

#include "base/cache.hpp"
#include "runner/sweep/case_table.hpp"
#include "runner/sweep/keyed_digests.hpp"
#include "runner/sweep/row_digests.hpp"

namespace hipconform {

// The digests that a right device gives. They depend on the golden function and the grid alone, so
// all forms of a function share them, and those that are slow to compute are cached.
class GoldenDigests {
 public:
  GoldenDigests(ThreadPool& pool, Cache& cache, numeric::SimdLevel level);

  // What one lane gives in `count` rows from `first` on, in the table's current page.
  void compute(const GoldenFunction& function, const CaseTable& table, unsigned lane,
               std::uint32_t first, std::size_t count, RowDigests& digests);

 private:
  // By word of the result.
  using Digest = std::array<std::uint64_t, 2>;

  // The digests of the grid's own rows in one page, as far as they are known.
  struct Page {
    std::vector<std::uint64_t> digests;  // By row, then by word of the result.
    std::vector<std::uint8_t> known;
    std::size_t missing = 0;
  };

  // Forgets all pages and values if that many more bytes would be too many.
  void make_room(std::size_t bytes);
  void compute_from_page(const GoldenFunction& function, const CaseTable& table, unsigned lane,
                         std::uint32_t first, RowDigests& digests);
  void compute_keyed(const GoldenFunction& function, const CaseTable& table, unsigned lane,
                     std::uint32_t first, RowDigests& digests);
  void compute_every_pair(const GoldenFunction& function, const CaseTable& table, unsigned lane,
                          std::uint32_t first, RowDigests& digests);
  std::vector<Digest> digest_rows(const GoldenFunction& function, const CaseTable& table,
                                  const std::vector<std::uint32_t>& rows);

  ThreadPool& pool_;
  Cache& cache_;
  numeric::SimdLevel level_;
  std::string code_identity_;
  std::map<std::string, Page> pages_;
  std::map<std::string, std::vector<Bits>> all_values_;  // Of functions of one 16-bit operand.
  std::size_t bytes_remembered_ = 0;
  std::string keyed_name_;
  std::unique_ptr<KeyedDigests> keyed_;
};

}  // namespace hipconform
