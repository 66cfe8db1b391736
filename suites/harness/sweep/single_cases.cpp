#include "suites/harness/sweep/single_cases.hpp"

#include "suites/harness/sweep/kernel.hpp"

namespace hipconform {

// The cases are the rows of a grid whose one column is 0.
CasesLaunch::CasesLaunch(const Sweep& sweep, Session& session, std::size_t program,
                         DeviceAddress operands, std::uint32_t count)
    : device_(session.device()),
      layout_(sweep),
      column_(device_, layout_.column_size),
      digests_(device_, std::size_t{count} * layout_.digest_words),
      results_(device_, std::size_t{count} * layout_.result_bytes) {
  column_.fill(0);
  start_kernel(device_, session.kernel(kernel_name(sweep), program),
               {{count / hc::sweep_block_threads + 1}, {hc::sweep_block_threads}}, operands,
               column_.address(), digests_.address(), results_.address(),
               hc::SweepLaunch{count, 1, 1, 1});
}

std::vector<std::byte> CasesLaunch::results() const {
  device_.synchronise();
  return results_.read();
}

PackedValues sample_cases(const Sweep& sweep, std::uint64_t seed, std::size_t count) {
  constexpr std::uint64_t prime = 2654435761;  // Steps of it meet every case of a grid once.
  const std::vector<Grid> grids = sweep.inputs.make(Depth::quick, seed).grids;
  std::vector<Words> cases(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Grid& grid = grids[i % grids.size()];
    const std::uint64_t place = (i / grids.size() + seed % prime) * prime % grid.cases();
    cases[i] = to_words(sweep.lane_operands(), grid.operands_at(place));
  }

  const SweepLayout layout(sweep);
  PackedValues packed(count * layout.operand_words);
  for (std::size_t i = 0; i < count; ++i) {
    for (unsigned lane = 0; lane < sweep.lanes; ++lane) {
      layout.pack(lane, cases[(i * (2 * lane + 1) + 5 * lane) % count],
                  std::span(packed).subspan(i * layout.operand_words, layout.operand_words));
    }
  }
  return packed;
}

}  // namespace hipconform
