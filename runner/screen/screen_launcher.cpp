#include "runner/screen/screen_launcher.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/mismatch.hpp"
#include "runner/sweep/evidence.hpp"

namespace hipconform {
namespace {

constexpr unsigned retests = 16;
constexpr std::size_t max_groups_read = 6;  // For one row.
constexpr std::uint64_t min_allowance = std::uint64_t{1} << 26;

Digest digest_at(const RowDigests& digests, std::size_t row) {
  Digest digest(digests.words());
  for (unsigned word = 0; word < digest.size(); ++word) digest[word] = digests.at(word, row);
  return digest;
}

}  // namespace

ScreenLauncher::ScreenLauncher(UnitLauncher& units, SweepTools& tools, std::uint64_t& allowance)
    : launcher_(units), tools_(tools), allowance_(allowance) {
  allowance_ = std::max(allowance_, min_allowance);
}

void ScreenLauncher::select(KernelHandle kernel, const Sweep& sweep, const CaseTable& table,
                            std::uint64_t first_rank) {
  sweep_ = &sweep;
  table_ = &table;
  first_rank_ = first_rank;
  launcher_.select(kernel, sweep, table);
}

void ScreenLauncher::start(std::uint32_t first, std::uint32_t count) {
  first_ = first;
  storing_ = false;
  reference_units_.clear();
  launcher_.start_on_every_unit(first, count);
}

void ScreenLauncher::start_storing(std::span<const std::uint32_t> rows) {
  constexpr std::uint32_t rows_per_unit = 64;  // Whole tiles, so that no tile runs twice.
  std::vector<RowOnUnit> placed;
  for (const std::uint32_t row : rows) {
    const auto chosen = reference_units_.find(row);
    const auto any = static_cast<unsigned>(row / rows_per_unit % by_unit_.size());
    placed.push_back({row, chosen == reference_units_.end() ? any : chosen->second});
  }
  storing_ = true;
  launcher_.start_on(placed, true);
}

void ScreenLauncher::finish(RowDigests& digests) {
  if (storing_) {
    launcher_.finish_on(digests);
    return;
  }
  launcher_.finish_on_every_unit(by_unit_, tools_.pool);
  digests = by_unit_.front();

  std::vector<Dispute> disputes;
  std::vector<RowOnUnit> to_read;
  const auto settle_batch = [&] {
    read_back(disputes, to_read);
    settle(disputes, digests);
    disputes.clear();
    to_read.clear();
  };
  const std::size_t room = launcher_.max_rows_stored();
  for (const std::uint32_t row : disputed_rows()) {
    Dispute dispute = dispute_over(row);
    const std::size_t read =
        allowance_ > 0 ? std::min({dispute.groups.size(), max_groups_read, room}) : 0;
    if (to_read.size() + read > room || disputes.size() == room) settle_batch();
    for (std::size_t k = 0; k < read; ++k)
      to_read.push_back({row, dispute.groups[k].units.front()});
    allowance_ -= std::min(allowance_, read * table_->columns(0).count);
    disputes.push_back(std::move(dispute));
  }
  settle_batch();
}

std::vector<std::uint32_t> ScreenLauncher::disputed_rows() const {
  const RowDigests& first = by_unit_.front();
  std::vector<std::uint8_t> differs(first.rows());
  tools_.pool.for_ranges(differs.size(), 2048, [&](std::size_t begin, std::size_t end) {
    for (const RowDigests& other : by_unit_) {
      for (unsigned word = 0; word < first.words(); ++word) {
        for (std::size_t i = begin; i < end; ++i)
          differs[i] |= static_cast<std::uint8_t>(other.at(word, i) != first.at(word, i));
      }
    }
  });
  std::vector<std::uint32_t> rows;
  for (std::uint32_t i = 0; i < differs.size(); ++i) {
    if (differs[i] != 0) rows.push_back(first_ + i);
  }
  return rows;
}

Dispute ScreenLauncher::dispute_over(std::uint32_t row) const {
  Dispute dispute{row};
  Digest digest(by_unit_.front().words());
  for (unsigned unit = 0; unit < by_unit_.size(); ++unit) {
    for (unsigned word = 0; word < digest.size(); ++word)
      digest[word] = by_unit_[unit].at(word, row - first_);
    auto group = std::ranges::find(dispute.groups, digest, &UnitGroup::digest);
    if (group == dispute.groups.end()) group = dispute.groups.insert(group, {digest});
    group->units.push_back(unit);
  }
  std::ranges::stable_sort(dispute.groups, std::greater{},
                           [](const UnitGroup& group) { return group.units.size(); });
  return dispute;
}

// `rows` are those of the first groups of each dispute, in the same order.
void ScreenLauncher::read_back(std::span<Dispute> disputes, std::span<const RowOnUnit> rows) {
  if (rows.empty()) return;
  launcher_.start_on(rows, true);
  RowDigests again;
  launcher_.finish_on(again);
  const std::span<const std::byte> results = tools_.memory.fetch_results(rows.size());
  std::size_t k = 0;
  for (Dispute& dispute : disputes) {
    for (auto group = dispute.groups.begin(); k < rows.size() && rows[k].row == dispute.row;
         ++group, ++k) {
      group->results = &results[k * tools_.memory.row_bytes()];
      group->repeated = digest_at(again, k) == group->digest;
    }
  }
}

void ScreenLauncher::settle(std::span<const Dispute> disputes, RowDigests& digests) {
  std::vector<Ruling> rulings(disputes.size());
  tools_.pool.for_ranges(disputes.size(), 1, [&](std::size_t k, std::size_t) {
    rulings[k] = rule_on(disputes[k], *sweep_, *table_, tools_);
  });
  for (std::size_t k = 0; k < disputes.size(); ++k) {
    const std::uint32_t row = disputes[k].row;
    const Ruling& ruling = rulings[k];
    reference_units_[row] = ruling.reference->units.front();
    for (unsigned word = 0; word < digests.words(); ++word)
      digests.word(word)[row - first_] = ruling.reference->digest[word];
    disputed_cases_ += ruling.cases;
    for (const Deviation& deviation : ruling.deviations) charge(row, deviation, ruling.host_agrees);
  }
}

void ScreenLauncher::charge(std::uint32_t row, const Deviation& deviation, bool host_agrees) {
  for (const unsigned unit : deviation.group->units) {
    const unsigned id = launcher_.units().ids[unit];
    FaultyUnit& faulty = faulty_[id];
    // An example that names its case is better than one that names only a row.
    if (faulty.mismatches == 0 || (faulty.differing_bits.empty() && deviation.column)) {
      faulty.id = id;
      faulty.simd = launcher_.simd_of(row);
      faulty.lane = launcher_.lane_of(row);
      if (deviation.column) {
        PackedValues bits = deviation.actual;
        std::ranges::transform(bits, deviation.expected, bits.begin(), std::bit_xor{});
        faulty.differing_bits = hex_results(*sweep_, bits);
      }
      faulty.example = example_of(row, deviation, host_agrees);
      faulty.example.text.insert(
          0, fmt::format("unit {}, SIMD {}, lane {}{}{}: ", id, faulty.simd, faulty.lane,
                         deviation.column ? ", wrong bits " : "", faulty.differing_bits));
      retest(faulty, {row, unit}, deviation);
    }
    faulty.mismatches += deviation.cases;
    faulty.at_least |= deviation.at_least;
    faulty.intermittent |= !deviation.group->repeated && unit == deviation.group->units.front();
  }
}

Example ScreenLauncher::example_of(std::uint32_t row, const Deviation& deviation,
                                   bool host_agrees) const {
  const std::size_t column = deviation.column.value_or(0);
  const PackedValues operands = table_->operands(row, column);
  Example example;
  if (deviation.column) {
    const bool is_golden = host_agrees && golden_results(*sweep_, operands) == deviation.expected;
    example = hipconform::example_of(*sweep_, operands, deviation.actual, deviation.expected, true,
                                     is_golden ? "expected" : "but other units give");
  } else {
    const auto [own, other] =
        std::ranges::mismatch(deviation.group->digest, deviation.reference->digest);
    example = {.inputs = hex_values(sweep_->signature.operands, operands),
               .expected = hex_bits(*other, 64),
               .actual = hex_bits(*own, 64),
               .text = fmt::format("another digest of the {} from {} on",
                                   counted(table_->columns(0).count, "case"),
                                   show_case(*sweep_, operands))};
  }
  example.mismatch_class = name_of(Mismatch::faulty_unit);
  example.rank = first_rank_ + table_->case_number(row, column);
  return example;
}

// In the same unit, SIMD and lane, since a steady fault may be in that one alone.
void ScreenLauncher::retest(FaultyUnit& faulty, RowOnUnit row, const Deviation& deviation) {
  launcher_.start_on(std::vector(retests, row), false);
  RowDigests again;
  launcher_.finish_on(again);
  faulty.retests = retests;
  faulty.retests_wrong = 0;
  for (unsigned k = 0; k < retests; ++k) {
    const Digest digest = digest_at(again, k);
    faulty.retests_wrong += digest != deviation.reference->digest;
    faulty.intermittent |= digest != deviation.group->digest;
  }
}

void ScreenLauncher::add_findings(CheckResult& result) const {
  CheckResult findings{.mismatches = disputed_cases_};
  UnitResults& units = findings.units.emplace(UnitResults{
      .tested = launcher_.units().ids.size(), .agreement_only = !sweep_->has_host_values()});
  for (const auto& [id, faulty] : faulty_) {
    units.faulty.push_back(faulty);
    findings.examples.push_back(faulty.example);
    findings.intermittent |= faulty.intermittent;
    findings.classes[name_of(Mismatch::faulty_unit)] = disputed_cases_;
  }
  accumulate(result, findings);
}

}  // namespace hipconform
