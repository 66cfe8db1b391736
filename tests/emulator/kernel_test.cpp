// Compiled kernels on the emulator, through the Device interface.

#include <gmock/gmock.h>

#include <atomic>
#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>
#include <numeric>
#include <thread>

#include "runner/amdgpu/disassembly.hpp"
#include "runner/amdgpu/kernel_metadata.hpp"
#include "runner/emulator/machine/types.hpp"
#include "tests/emulator/rig.hpp"

// What the prelude gives to device code.
#define HC_DEVICE inline
namespace hc {
using hipconform::emulator::u16;
using hipconform::emulator::u32;
using hipconform::emulator::u64;
using hipconform::emulator::u8;
namespace {
template <class To, class From>
To bit_copy(const From& from) {
  return std::bit_cast<To>(from);
}
}  // namespace
}  // namespace hc

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wpedantic"
#include "tests/emulator/kernels/expressions.hip"
#pragma GCC diagnostic pop

namespace hipconform::test {
namespace {

using emulator::u32;
using emulator::u64;
using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;

// Patterns that matter as integers and as floats of each size, among random ones.
u64 operand(emulator::Random& random) {
  const auto edgy = [&](unsigned width, unsigned fraction) {
    const u64 ones = emulator::low_bits(width - 1 - fraction);
    const std::array<u64, 6> exponents = {
        0, ones, ones - 1, 1, ones / 2 + random.below(ones / 4), random.next()};
    const std::array<u64, 5> fractions = {0, 1, ~u64{0}, random.next() << random.below(fraction),
                                          random.next()};
    return (random.next() & 1) << (width - 1) | (exponents[random.below(6)] & ones) << fraction |
           (fractions[random.below(5)] & emulator::low_bits(fraction));
  };
  switch (random.below(5)) {
    case 0: return edgy(64, 52);
    case 1: return edgy(32, 23) * 0x100000001;
    case 2: return edgy(16, 10) * 0x1000100010001;
    case 3: return static_cast<u64>(static_cast<emulator::i64>(random.next()) >> random.below(64));
    default: return random.next();
  }
}

void check_expressions(const Rig& rig, const std::string& kernel, u32 cases, u32 threads) {
  emulator::Random random(cases);
  std::vector<u64> operands(3 * cases);
  for (u64& value : operands) value = operand(random);
  const DeviceAddress results = rig.device->allocate(sizeof(u64) * cases * hc::expressions);
  rig.launch(kernel, {{cases / threads, hc::expressions}, {threads}}, rig.upload(operands), results,
             cases);
  const auto actual = rig.download<u64>(results, cases * hc::expressions);
  for (u32 which = 0; which < hc::expressions; ++which) {
    for (u32 index = 0; index < cases; ++index) {
      const u64* in = &operands[3 * index];
      if (actual[which * cases + index] == hc::expression(which, in)) continue;
      ADD_FAILURE() << kernel << ": expression " << which << std::hex << " of " << in[0] << ", "
                    << in[1] << ", " << in[2] << " is " << actual[which * cases + index] << ", not "
                    << hc::expression(which, in);
      break;
    }
  }
}

void check_indices(const Rig& rig) {
  constexpr std::size_t threads = 3 * 2 * 4 * 7 * 5 * 3;
  const DeviceAddress visits = rig.upload(std::vector<u32>(threads));
  rig.launch("visit", {{3, 2, 4}, {7, 5, 3}}, visits);
  EXPECT_THAT(rig.download<u32>(visits, threads), Each(1U));
}

void check_shared_memory(const Rig& rig) {
  std::vector<u64> values(200);
  std::iota(values.begin(), values.end(), 0);
  const DeviceAddress address = rig.upload(values);
  rig.launch("exchange", {{}, {200}, 400}, address);
  for (u64& value : values) value = 200'000 + 199 - (value + 1) % 200;
  EXPECT_EQ(rig.download<u64>(address, 200), values);
}

void check_cross_lanes(const Rig& rig, u32 lanes) {
  std::vector<u32> values(3 * lanes);
  for (u32 lane = 0; lane < lanes; ++lane) values[3 * lane] = lane * lane;
  const DeviceAddress address = rig.upload(values);
  rig.launch("cross_lanes", {{}, {lanes}}, address);
  const auto sum_of_squares = [](u32 n) { return n * (n + 1) * (2 * n + 1) / 6; };
  for (u32 lane = 0; lane < lanes; ++lane) {
    const u32 next = (lane + 1) % lanes;
    values[3 * lane] = sum_of_squares(lanes - 1);
    values[3 * lane + 1] = sum_of_squares(lane);
    values[3 * lane + 2] = next * next;
  }
  EXPECT_EQ(rig.download<u32>(address, values.size()), values);
}

void check_calls(const Rig& rig) {
  const DeviceAddress total = rig.device->find_variable(rig.module, "total");
  const u32 before = rig.download<u32>(total, 1)[0];
  rig.device->fill(rig.device->find_variable(rig.module, "bias"), 100, 1);
  rig.launch("call", {{}, {8}});
  EXPECT_EQ(rig.download<u32>(total, 1)[0] - before,
            (0 + 1 + 3 + 8) + (1 + 9 + 25 + 49) + 8 * 100U);
}

void check_host_memory(const Rig& rig) {
  const HostMemory memory = rig.device->allocate_host(sizeof(u32));
  const std::atomic_ref<u32> mailbox(*static_cast<u32*>(memory.host));
  mailbox = 1;
  const std::jthread partner([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::yield()) {
      if (mailbox % 2 == 0 && mailbox < 40) ++mailbox;
    }
  });
  rig.launch("converse", {}, memory.device);
  EXPECT_EQ(mailbox, 40U);
}

struct Build {
  std::string name;
  std::string arch;
  u32 lanes;
  std::vector<std::string> options;

  friend std::ostream& operator<<(std::ostream& out, const Build& build) {
    return out << build.name;
  }
};

class Kernels : public testing::TestWithParam<Build> {};

TEST_P(Kernels, ComputeWhatTheHostDoes) {
  const auto& [name, arch, lanes, options] = GetParam();
  const Rig rig(arch, build_kernels(arch, {"expressions.hip", "launches.hip"}, options));
  check_expressions(rig, "by_lane", 2048, 64);
  check_expressions(rig, "by_block", 128, 1);
  for (const bool is_weak : {false, true}) {
    if (is_weak) rig.device->emulation()->begin_weak_memory(1);
    check_indices(rig);
    check_shared_memory(rig);
    check_cross_lanes(rig, lanes);
    check_calls(rig);
    check_host_memory(rig);
  }
  check_expressions(rig, "by_lane", 64, 64);
}

INSTANTIATE_TEST_SUITE_P(
    Emulator, Kernels,
    testing::Values(
        Build{"gfx90a", "gfx90a:sramecc+:xnack-", 64, {"-mcode-object-version=4"}},
        Build{"gfx942", "gfx942", 64, {}}, Build{"gfx1030", "gfx1030", 32, {}},
        Build{"gfx1100", "gfx1100", 32, {}}, Build{"gfx1201", "gfx1201", 32, {}},
        Build{"gfx906", "gfx906", 64, {}}, Build{"gfx908", "gfx908", 64, {}},
        Build{"gfx1010", "gfx1010", 32, {}}, Build{"gfx1151", "gfx1151", 32, {}},
        Build{"gfx1201_wave64", "gfx1201", 64, {"-mwavefrontsize64"}},
        Build{"gfx942_preloading", "gfx942", 64, {"-mllvm", "-amdgpu-kernarg-preload-count=16"}},
        Build{"gfx90a_O0", "gfx90a", 64, {"-O0"}}, Build{"gfx942_O0", "gfx942", 64, {"-O0"}},
        Build{"gfx1030_O0", "gfx1030", 32, {"-O0"}}, Build{"gfx1100_O0", "gfx1100", 32, {"-O0"}},
        Build{"gfx1201_O0", "gfx1201", 32, {"-O0"}}));

class Faults : public testing::Test {
 protected:
  std::string code = build_kernels("gfx1100", {"faults.hip"});
  Rig rig{"gfx1100", code};
  DeviceAddress words = rig.device->allocate(16);

  template <class... Arguments>
  std::string launch_error(const std::string& kernel, const LaunchShape& shape,
                           Arguments... arguments) {
    return error_of([&] { rig.launch(kernel, shape, arguments...); });
  }
};

TEST_F(Faults, NameTheInstructionAndTheCause) {
  EXPECT_EQ(launch_error("store", {{5}}, words, 3U), "");
  EXPECT_THAT(launch_error("store", {{5}}, words, 4U),
              AllOf(HasSubstr("offset 16 in an allocation of 16 bytes"), HasSubstr("at store+0x"),
                    HasSubstr("global_store_b32")));
  EXPECT_THAT(launch_error("store", {}, DeviceAddress{0}, 0U),
              HasSubstr("stray access of 4 bytes at 0x0"));
  EXPECT_THAT(launch_error("store_shared", {}, 4U), HasSubstr("16 bytes of shared memory"));
  EXPECT_THAT(launch_error("trap", {}), HasSubstr("trapped"));
  EXPECT_EQ(launch_error("unknown_if", {}, 0U), "");
  EXPECT_THAT(launch_error("unknown_if", {}, 1U),
              HasSubstr("unsupported instruction 'v_cubeid_f32'"));
  EXPECT_THAT(launch_error("illegal", {}),
              AllOf(HasSubstr("illegal instruction for gfx1100, at illegal+0x"),
                    HasSubstr(".long 0xfffffffe")));
  rig.device->release(words);
  EXPECT_THAT(launch_error("store", {}, words, 0U), HasSubstr("stray access"));
}

TEST_F(Faults, BadLaunchesAreRefused) {
  EXPECT_THAT(launch_error("store", {{}, {65}}, words, 0U), HasSubstr("launch bounds of 64"));
  EXPECT_THAT(launch_error("trap", {{}, {32, 33}}), HasSubstr("at most 1024 threads"));
  EXPECT_THAT(launch_error("trap", {{0}}), HasSubstr("each dimension"));
  EXPECT_THAT(launch_error("trap", {{}, {}, 65537}), HasSubstr("64 KiB"));
  EXPECT_THAT(launch_error("store", {}, words), HasSubstr("takes 2 arguments, not 1"));
  EXPECT_THAT(launch_error("store", {}, words, words), HasSubstr("has 4 bytes, not 8"));
  EXPECT_THAT(launch_error("absent", {}), HasSubstr("no kernel named absent"));
  const KernelHandle kernel = rig.device->find_kernel(rig.module, "trap");
  rig.device->unload(rig.module);
  EXPECT_THAT(error_of([&] { rig.device->launch(kernel, {}, {}); }), HasSubstr("not loaded"));
}

TEST_F(Faults, BadCodeObjectsAreRefused) {
  EXPECT_THAT(error_of([&] { Rig("gfx90a", code); }), HasSubstr("is for gfx1100, not gfx90a"));
  EXPECT_THAT(error_of([&] { Rig("gfx803", code); }), HasSubstr("does not run gfx803"));
  EXPECT_THAT(error_of([] { Comgr("libm.so.6"); }), HasSubstr("is not comgr"));
  for (std::size_t size = 0; size < code.size(); size += 97) {
    EXPECT_THAT(error_of([&] { rig.device->load(code.substr(0, size)); }), HasSubstr("malformed"));
  }
}

TEST_F(Faults, SlackIsReportedAndApplied) {
  Emulation& emulation = *rig.device->emulation();
  rig.launch("store", {}, words, 0U);
  EXPECT_FALSE(emulation.take_approximate());
  for (const auto& [ulp_bias, third] :
       {std::pair{0, 0x3eaaaaabU}, {-1, 0x3eaaaaaaU}, {1, 0x3eaaaaabU}}) {
    const DeviceAddress value = rig.upload<float>({3});
    emulation.set_slack({.ulp_bias = ulp_bias});
    rig.launch("reciprocal", {}, value);
    EXPECT_EQ(rig.download<u32>(value, 1)[0], third);
    EXPECT_TRUE(emulation.take_approximate());
    EXPECT_FALSE(emulation.take_approximate());
  }
}

TEST(Disassembly, WorksForProcessorsThatAreNotEmulated) {
  EXPECT_THAT(comgr().processors(), Contains("gfx803"));
  const std::string code = build_kernels("gfx803", {"faults.hip"});
  const auto lines = disassemble_kernel(comgr(), code, "gfx803", "reciprocal");
  EXPECT_THAT(lines, Contains(testing::StartsWith("v_rcp_f32")));
  EXPECT_EQ(lines.back(), "s_endpgm");
  EXPECT_THAT(error_of([&] { disassemble_kernel(comgr(), code, "gfx803", "absent"); }),
              HasSubstr("absent"));
}

TEST(Metadata, NamesTheProcessorAfterAnyCompilersTriple) {
  const auto processor_of = [](const std::string& target) {
    const auto bytes = nlohmann::json::to_msgpack(
        {{"amdhsa.target", target}, {"amdhsa.kernels", nlohmann::json::array()}});
    return read_metadata(std::string(bytes.begin(), bytes.end())).processor;
  };
  EXPECT_EQ(processor_of("amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-"), "gfx90a");
  EXPECT_EQ(processor_of("amdgcn-amd-amdhsa--gfx10-3-generic"), "gfx10-3-generic");
  EXPECT_EQ(processor_of("amdgcn-amd-amdhsa-unknown-gfx1100"), "gfx1100");       // Clang 23
  EXPECT_EQ(processor_of("amdgpu11.00-amd-amdhsa-unknown-gfx1100"), "gfx1100");  // Clang 24
}

}  // namespace
}  // namespace hipconform::test
