#include "runner/sweep/accepted_rows.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <cstring>
#include <utility>

#include "base/host.hpp"

namespace hipconform {
namespace {

// Most sweeps have one bound, and the room for the others is left out.
std::size_t bytes_in_use(const SweepBounds& bounds) {
  static_assert(std::is_trivially_copyable_v<RowAccuracy>);
  return offsetof(RowAccuracy, errors) + offsetof(ErrorSummary, bounds) +
         bounds.all().size() * sizeof(ErrorSummary::UnderBound);
}

}  // namespace

AcceptedRows::AcceptedRows(Cache& cache, const Sweep& sweep, const CaseTable& table,
                           Standard standard, std::string_view processor)
    : cache_(cache),
      page_(table.page()),
      digest_bytes_(SweepLayout(sweep).digest_words * sizeof(std::uint64_t)),
      key_(fmt::format("accepted rows, build {}: {} on {} over {}, page {}, relaxed {}", build_id(),
                       sweep.expression, processor, table.name(), page_,
                       standard.relaxations.bits())) {
  for (const Oracle& oracle : sweep.oracles) key_ += "; " + oracle.golden().key();
  const SweepBounds bounds(sweep, standard);
  accuracy_bytes_ = bytes_in_use(bounds);
  for (const Bound* bound : bounds.all()) key_ += "; " + bound->text;
  const std::size_t bytes = table.rows_in_page() * record_bytes();
  records_ = cache_.load(key_).value_or("");
  if (records_.size() != bytes) records_.assign(bytes, 0);
}

std::optional<RowAccuracy> AcceptedRows::find(std::uint32_t row,
                                              std::span<const std::uint64_t> digest) const {
  const char* const record = &records_[row * record_bytes()];
  if (record[0] == 0 || std::memcmp(record + 1, digest.data(), digest_bytes_) != 0)
    return std::nullopt;
  RowAccuracy accuracy;
  std::memcpy(static_cast<void*>(&accuracy), record + 1 + digest_bytes_, accuracy_bytes_);
  return accuracy;
}

void AcceptedRows::add(std::uint32_t row, std::span<const std::uint64_t> digest,
                       const RowAccuracy& accuracy) {
  char* const record = &records_[row * record_bytes()];
  record[0] = 1;
  std::memcpy(record + 1, digest.data(), digest_bytes_);
  std::memcpy(record + 1 + digest_bytes_, &accuracy, accuracy_bytes_);
  changed_ = true;
}

void AcceptedRows::save() {
  if (std::exchange(changed_, false)) cache_.store(key_, records_);
}

}  // namespace hipconform
