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

}  // namespace hipconform
