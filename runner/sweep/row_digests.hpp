#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hipconform {

// The digests of a run of rows. Each word of a row's digest is the sum, modulo 2^64, of one word of
// its canonical results, each times its column's weight.
class RowDigests {
 public:
  // The values are then unspecified.
  void reshape(unsigned words, std::size_t rows) {
    words_ = words;
    rows_ = rows;
    values_.resize(words * rows);
  }

  unsigned words() const { return words_; }
  std::size_t rows() const { return rows_; }

  // That word of every row.
  std::span<std::uint64_t> word(unsigned index) { return {&values_[index * rows_], rows_}; }
  std::span<const std::uint64_t> word(unsigned index) const {
    return {&values_[index * rows_], rows_};
  }
  std::uint64_t at(unsigned word, std::size_t row) const { return values_[word * rows_ + row]; }

 private:
  unsigned words_ = 0;
  std::size_t rows_ = 0;
  std::vector<std::uint64_t> values_;
};

}  // namespace hipconform
