#include "bench/floors.hpp"

#include <immintrin.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <numeric>

#include "base/host.hpp"
#include "base/stopwatch.hpp"
#include "base/thread_pool.hpp"
#include "embedded/bench_files.hpp"
#include "runner/emulator/emulator.hpp"
#include "runner/gpu/gpu_device.hpp"
#include "runner/jit/compiler.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/needs.hpp"
#include "suites/harness/sweep/layout.hpp"
#include "suites/numeric/cases.hpp"

namespace hipconform::bench {
namespace {

constexpr std::uint32_t halves = 65536;
constexpr std::uint32_t quarters = 4;
constexpr std::uint32_t block_threads = 64;
constexpr std::uint32_t rows_per_copy = 1024;

using Words [[gnu::vector_size(32)]] = std::uint32_t;
using Sums [[gnu::vector_size(32)]] = std::uint64_t;

[[HIP_CONFORM_AVX2]] std::vector<float> every_half() {
  std::vector<float> values(halves);
  for (std::uint32_t i = 0; i < halves; ++i) values[i] = _cvtsh_ss(static_cast<std::uint16_t>(i));
  return values;
}

[[HIP_CONFORM_AVX2]] inline __m128i eight_sums(float a, const float* b) {
  const __m256 sums = _mm256_set1_ps(a) + _mm256_loadu_ps(b);
  const __m256 nan = _mm256_set1_ps(std::numeric_limits<float>::quiet_NaN());
  return _mm256_cvtps_ph(_mm256_blendv_ps(nan, sums, _mm256_cmp_ps(sums, sums, _CMP_ORD_Q)),
                         _MM_FROUND_TO_NEAREST_INT);
}

[[HIP_CONFORM_AVX2]] std::uint64_t row_digest(float a, const float* b) {
  Sums digest{};
  Words weights{1, 3, 5, 7, 9, 11, 13, 15};
  for (std::uint32_t i = 0; i < halves; i += 8, weights += 16) {
    const __m256i sums = _mm256_cvtepu16_epi32(eight_sums(a, b + i));
    const auto even = reinterpret_cast<__m256i>(weights);
    digest += reinterpret_cast<Sums>(_mm256_mul_epu32(sums, even)) +
              reinterpret_cast<Sums>(
                  _mm256_mul_epu32(_mm256_srli_epi64(sums, 32), _mm256_srli_epi64(even, 32)));
  }
  return digest[0] + digest[1] + digest[2] + digest[3];
}

[[HIP_CONFORM_AVX2]] bool row_is_right(float a, const float* b, const std::uint16_t* results) {
  __m128i differences{};
  for (std::uint32_t i = 0; i < halves; i += 8) {
    differences |=
        eight_sums(a, b + i) ^ _mm_loadu_si128(reinterpret_cast<const __m128i*>(results + i));
  }
  return _mm_testz_si128(differences, differences) != 0;
}

double best_of(int tries, const std::function<void()>& work) {
  double best = std::numeric_limits<double>::infinity();
  for (int i = 0; i < tries; ++i) {
    const Stopwatch clock;
    work();
    best = std::min(best, clock.seconds());
  }
  return best;
}

class Rig {
 public:
  explicit Rig(const Setup& setup)
      : compute_units_(setup.worker_config.platform.compute_units),
        pool_(setup.worker_config.threads) {
    const WorkerConfig& given = setup.worker_config;
    Program program{.own = std::string(embedded_text(bench_files(), "floors.hip"))};
    add_includes(Needs{.headers = {&header::hip_fp16}}, given.platform, program);
    const BuiltProgram built =
        Compiler(given.toolchain)
            .compile(setup.compile_config.job(std::array{&std::as_const(program)}));
    if (!built.built) throw std::runtime_error("the bare kernels do not build: " + built.log);
    if (given.platform.emulated()) {
      device_ = make_emulator(comgr_.emplace(given.toolchain.comgr),
                              given.platform.environment.target.arch, given.threads);
    } else {
      device_ =
          open_gpu(GpuRuntime(given.platform.vendor, given.toolchain.runtime), given.device_index);
    }
    module_ = device_->load(built.code_object);
  }

  void time_digests(Floors& floors) {
    const Buffer<std::uint64_t> parts(*device_, halves * quarters);
    const KernelHandle kernel = device_->find_kernel(module_, "digest_sums");
    const LaunchShape shape{.grid = {halves / block_threads, quarters}, .block = {block_threads}};
    floors.digest_kernel = best_of(device_->emulation() != nullptr ? 1 : 5,
                                   [&] { run_kernel(*device_, kernel, shape, parts.address()); });

    std::vector<std::uint64_t> golden(halves);
    floors.golden_loop = best_of(3, [&] {
      pool_.for_ranges(halves, 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t a = begin; a < end; ++a)
          golden[a] = row_digest(values_[a], values_.data());
      });
    });

    const std::vector<std::uint64_t> actual = parts.read();
    for (std::uint32_t a = 0; a < halves; ++a) {
      const auto row = std::span(actual).subspan(a * quarters, quarters);
      if (std::reduce(row.begin(), row.end()) != golden[a]) {
        throw std::runtime_error("the bare kernel and the bare host loop give different digests");
      }
    }
    if (device_->emulation() == nullptr)
      floors.on_every_unit = time_every_unit(std::reduce(golden.begin(), golden.end()));
  }

  void time_copy_and_compare(Floors& floors) {
    const Buffer<std::uint16_t> sums(*device_, rows_per_copy * halves);
    const HostMemory pinned = device_->allocate_host(sums.size() * sizeof(std::uint16_t));
    const std::span copy(static_cast<std::uint16_t*>(pinned.host), sums.size());
    const KernelHandle kernel = device_->find_kernel(module_, "store_sums");
    std::atomic<bool> wrong = false;
    Stopwatch clock;
    for (std::uint32_t first = 0; first < halves; first += rows_per_copy) {
      run_kernel(*device_, kernel, {.grid = {rows_per_copy}, .block = {block_threads}},
                 sums.address(), first);
      device_->download(std::as_writable_bytes(copy), sums.address());
      floors.copy_back += clock.lap();
      pool_.for_ranges(rows_per_copy, 8, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
          if (!row_is_right(values_[first + row], values_.data(), &copy[row * halves]))
            wrong = true;
        }
      });
      floors.compare += clock.lap();
    }
    device_->release_host(pinned);
    if (wrong)
      throw std::runtime_error("the bare kernel and the bare host loop give different sums");
  }

 private:
  double time_every_unit(std::uint64_t golden_total) {
    Buffer<std::uint32_t> counters(*device_, hc::max_simds);
    Buffer<std::uint64_t> totals(*device_, hc::max_simds);
    const KernelHandle kernel = device_->find_kernel(module_, "digest_sums_on_every_unit");
    const double seconds = best_of(3, [&] {
      counters.fill(0);
      totals.fill(0);
      run_kernel(*device_, kernel, {{compute_units_ * 2048 / block_threads}, {block_threads}},
                 counters.address(), totals.address());
    });
    if (std::ranges::count(totals.read(), golden_total) != compute_units_)
      throw std::runtime_error("not every compute unit gave the bare host loop's digest");
    return seconds;
  }

  const std::uint32_t compute_units_;
  const std::vector<float> values_ = every_half();
  ThreadPool pool_;
  std::optional<Comgr> comgr_;
  std::unique_ptr<Device> device_;
  ModuleHandle module_{};
};

}  // namespace

Floors measure_floors(const Setup& setup) {
  if (numeric::host_simd_level() == numeric::SimdLevel::baseline) {
    throw std::runtime_error("the bare host loops need AVX2");
  }
  Rig rig(setup);
  Floors floors{};
  rig.time_digests(floors);
  rig.time_copy_and_compare(floors);
  return floors;
}

double time_sleef(sleef::Unary* function) {
  ThreadPool pool(usable_cores());
  const numeric::SimdLevel level = numeric::host_simd_level();
  const Stopwatch clock;
  pool.for_ranges(std::size_t{1} << 32, 1 << 20, [&](std::size_t begin, std::size_t end) {
    PerCase<double> values;
    for (std::size_t first = begin; first < end; first += values.size()) {
      numeric::generate(level, values.data(), values.size(), [first](std::size_t i) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(first + i));
      });
      function(level, values.data(), values.data(), values.size());
    }
  });
  return clock.seconds();
}

}  // namespace hipconform::bench
