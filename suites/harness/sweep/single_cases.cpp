#include "suites/harness/sweep/single_cases.hpp"

#include "suites/harness/device/buffer.hpp"
#include "suites/harness/sweep/kernel.hpp"
#include "suites/harness/sweep/layout.hpp"

namespace hipconform {

// The cases are the rows of a grid whose one column is 0.
std::vector<std::byte> run_cases(const Sweep& sweep, Session& session, std::size_t program,
                                 DeviceAddress operands, std::uint32_t count) {
  Device& device = session.device();
  const SweepLayout layout(sweep);
  const Buffer<std::uint32_t> column(device, PackedValues(layout.column_size));
  const Buffer<std::uint64_t> digests(device, std::size_t{count} * layout.digest_words);
  const Buffer<std::byte> results(device, std::size_t{count} * layout.result_bytes);
  run_kernel(device, session.kernel(kernel_name(sweep), program),
             {{count / hc::sweep_block_threads + 1}, {hc::sweep_block_threads}}, operands,
             column.address(), digests.address(), results.address(),
             hc::SweepLaunch{count, 1, 1, 1});
  return results.read();
}

}  // namespace hipconform
