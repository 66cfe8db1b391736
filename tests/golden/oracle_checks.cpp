#include "tests/golden/oracle_checks.hpp"

#include <gtest/gtest.h>
#include <xmmintrin.h>

#include "runner/sweep/case_table.hpp"

namespace hipconform::testing {
namespace {

using numeric::SimdLevel;

// Rounds upward and flushes subnormals, as a careless library might leave it.
class HostileFloatMode {
 public:
  HostileFloatMode() { _mm_setcsr(saved_ | _MM_ROUND_UP | _MM_FLUSH_ZERO_ON | 0x40); }
  ~HostileFloatMode() { _mm_setcsr(saved_); }
  HostileFloatMode(const HostileFloatMode&) = delete;
  HostileFloatMode& operator=(const HostileFloatMode&) = delete;

 private:
  unsigned saved_ = _mm_getcsr();
};

}  // namespace

void expect_fast_equals_reference(const GoldenFunction& function, const Grid& grid,
                                  std::uint64_t cases) {
  const CaseTable table("", sweep_of("", exactly(function), {}), Pairing::one_lane, grid, 1);
  GoldenFunction reference = function;
  reference.fast = nullptr;
  Random random(1);
  const HostileFloatMode hostile;
  for (std::uint64_t done = 0; done < std::min(cases, 2 * grid.cases());) {
    const Words row = to_words(function.operands, grid.row(random() % grid.rows));
    Cases run =
        table.columns(0).cases(SimdLevel::baseline, row, random() % table.columns(0).tiles());
    ResultWords expected{};
    reference.evaluate(run, expected);
    for (auto level = 0; level <= static_cast<int>(numeric::host_simd_level()); ++level) {
      run.level = static_cast<SimdLevel>(level);
      ResultWords actual;
      ColumnCache cache;
      run.cache = done % (2 * run.count) == 0 ? &cache : nullptr;
      function.evaluate(run, actual);
      for (unsigned w = 0; w < function.result.words(); ++w) {
        const std::uint32_t* right = expected[w].data();
        const auto i = std::mismatch(right, right + run.count, actual[w].data()).first - right;
        ASSERT_EQ(i, run.count) << function.key() << " at " << name_of(run.level) << " differs for "
                                << ::testing::PrintToString(run.operands(function.operands, i));
      }
    }
    done += run.count;
  }
}

}  // namespace hipconform::testing
