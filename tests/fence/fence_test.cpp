#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "suites/fence/groups.hpp"
#include "suites/fence/machine_code.hpp"
#include "suites/harness/litmus/launch.hpp"
#include "suites/harness/litmus/model.hpp"
#include "suites/harness/litmus/runner.hpp"

namespace hipconform::fence {
namespace {

using namespace litmus;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Texts = std::vector<std::string>;

const Placement across_blocks{.block = {0, 1, 2, 3}};

// The outcomes that `weaker` may show and `stronger` may not.
Texts ruled_out(const Threads& weaker, const Threads& stronger, const Placement& placement) {
  const OutcomeSet gap =
      behaviour_of(weaker, placement).allowed & ~behaviour_of(stronger, placement).allowed;
  Texts texts;
  for (unsigned outcome = 0; outcome < gap.size(); ++outcome) {
    if (gap[outcome]) texts.push_back(Observations(stronger).text(outcome));
  }
  return texts;
}

// Each shape's weak outcome, as the literature on litmus tests defines it.
const std::map<std::string, std::string> weak_outcomes{
    {"MP", "r0=1 r1=0"},        {"MP+data", "r0=1 r1=0"},
    {"SB", "r0=0 r1=0"},        {"LB", "r0=1 r1=1"},
    {"S", "r0=1 x=2"},          {"R", "r0=0 y=2"},
    {"2+2W", "x=2 y=2"},        {"WRC", "r0=1 r1=1 r2=0"},
    {"ISA2", "r0=1 r1=1 r2=0"}, {"IRIW", "r0=1 r1=0 r2=1 r3=0"}};

TEST(FenceModel, FencesRuleOutTheWeakOutcomeAndNothingElse) {
  for (const auto& [name, weak] : weak_outcomes) {
    const Threads test = at_scope(shape(name), Scope::agent);
    EXPECT_THAT(ruled_out(without_fences(test), test, across_blocks), ElementsAre(weak)) << name;
  }
}

std::vector<Fence> weakenings_of(const Fence& fence) {
  std::vector<Fence> weaker{{fence.order, Scope::workgroup}};
  if (fence.order == Order::seq_cst) weaker.push_back({Order::acq_rel, fence.scope});
  if (fence.releases()) weaker.push_back({Order::acquire, fence.scope});
  if (fence.acquires()) weaker.push_back({Order::release, fence.scope});
  return weaker;
}

void expect_each_fence_is_needed(const Threads& test, const std::string& weak) {
  Threads weakened = test;
  for (Thread& thread : weakened) {
    const auto step = std::ranges::find_if(thread, &Step::is_fence);
    if (step == thread.end()) continue;
    const Fence original = step->fence;
    for (const Fence& weaker : weakenings_of(original)) {
      step->fence = weaker;
      EXPECT_THAT(ruled_out(weakened, test, across_blocks), ElementsAre(weak)) << weaker.name();
    }
    step->fence = original;
  }
}

TEST(FenceModel, AnyWeakerOrderOrNarrowerScopeAllowsTheWeakOutcome) {
  for (const auto& [name, weak] : weak_outcomes) {
    SCOPED_TRACE(name);
    expect_each_fence_is_needed(at_scope(shape(name), Scope::agent), weak);
  }
}

TEST(FenceModel, CoherenceNeedsNoFence) {
  const std::map<std::string, std::string> incoherent{
      {"CoRR", "r0=1 r1=0"}, {"CoWR", "r0=2 x=1"}, {"CoRW", "r0=2 x=2"}, {"CoWW", "r0=0 x=1"}};
  for (const auto& [name, outcome] : incoherent) {
    EXPECT_THAT(ruled_out(with_steps_reversed(shape(name)), shape(name), across_blocks),
                testing::Contains(outcome));
  }
}

TEST(FenceModel, FindsRaces) {
  EXPECT_TRUE(behaviour_of(without_fences(shape("MP+data")), across_blocks).racy);
  EXPECT_TRUE(behaviour_of(at_scope(shape("MP"), Scope::workgroup), across_blocks).racy);
  EXPECT_TRUE(behaviour_of(at_scope(shape("MP"), Scope::agent), {.cpu = 1}).racy);
  EXPECT_TRUE(behaviour_of(with_barriers(shape("SB")), across_blocks).racy);
  EXPECT_FALSE(behaviour_of(with_barriers(shape("SB")), {}).racy);
}

TEST(FenceModel, EveryShippedFormIsRaceFreeAndStricterThanItsTwin) {
  for (const LitmusGroup& group : litmus_groups()) {
    for (const LitmusTest& test : group.tests) {
      for (const Threads& form : test.forms) {
        SCOPED_TRACE(group.name + ": " + test.name);
        EXPECT_FALSE(behaviour_of(form, test.placement).racy);
        EXPECT_THAT(ruled_out(test.control, form, test.placement), testing::Not(IsEmpty()));
      }
    }
  }
}

// The block of each role, by team.
std::map<unsigned, std::map<unsigned, std::size_t>> blocks_of(const WaveLayout& layout) {
  std::map<unsigned, std::map<unsigned, std::size_t>> blocks;
  for (std::size_t wave = 0; wave < layout.wave_roles.size(); ++wave) {
    const WaveRole& wave_role = layout.wave_roles[wave];
    if (wave_role.role == hc::stress_role) continue;
    EXPECT_TRUE(
        blocks[wave_role.team].emplace(wave_role.role, wave / layout.waves_per_block).second);
  }
  return blocks;
}

TEST(FenceSeating, ThreadsShareABlockJustIfThePlacementSaysSo) {
  Random random(7);
  for (const Placement& placement : {across_blocks, Placement{}, Placement{.block = {0, 0, 1}}}) {
    const auto teams = blocks_of(lay_out_waves(placement, 3, 16, 32, 3, random));
    ASSERT_EQ(teams.size(), 16);
    for (const auto& [team, block] : teams) {
      ASSERT_EQ(block.size(), 3);
      for (unsigned a = 0; a < 3; ++a) {
        const unsigned b = (a + 1) % 3;
        EXPECT_EQ(block.at(a) == block.at(b), placement.block[a] == placement.block[b]);
      }
    }
  }
}

TEST(FenceEffort, ATestAcrossBlocksGetsTenMillionInstancesOnAnyGpu) {
  for (const unsigned compute_units : {1U, 48U, 132U, 304U}) {
    Platform platform{.compute_units = compute_units, .settings = {.depth = Depth::exhaustive}};
    platform.environment.target.kind = TargetKind::gpu;
    const Budget budget = budget_for(platform, across_blocks);
    EXPECT_GE(budget.launches * budget.teams * budget.rounds * 32, 10'000'000);
  }
}

constexpr unsigned outcome(unsigned r0, unsigned r1) { return r0 + hc::outcome_base * r1; }
using Counts = std::map<unsigned, std::uint64_t>;

// MP+data, with 1,000 instances planned.
CheckResult judged(const Counts& fenced, const Counts& control) {
  const Threads form = at_scope(shape("MP+data"), Scope::agent);
  LitmusCounts counts{.forms = {{}}, .planned = 1000};
  for (const auto& [seen, count] : fenced) counts.forms[0][seen] = count;
  for (const auto& [seen, count] : control) counts.control[seen] = count;
  return judge_litmus_tests({{"MP+data", across_blocks, without_fences(form), {form}}}, {counts});
}

const Counts all_right{{outcome(1, 1), 1000}};
const Counts twice_weak{{outcome(1, 1), 998}, {outcome(1, 0), 2}};

TEST(FenceVerdict, PassesWithTheConfidenceThatTheTwinGives) {
  const CheckResult result = judged(all_right, twice_weak);
  EXPECT_EQ(result.status, Status::pass);
  ASSERT_EQ(result.litmus.size(), 1);
  EXPECT_THAT(result.litmus[0].forbidden, ElementsAre("r0=1 r1=0"));
  EXPECT_EQ(result.litmus[0].control_outcomes.at("r0=1 r1=0"), 2);
  EXPECT_NEAR(result.litmus[0].confidence, 0.8649, 0.0001);
}

TEST(FenceVerdict, IsInconclusiveIfNothingCouldHaveBeenSeen) {
  const CheckResult silent = judged(all_right, all_right);
  EXPECT_EQ(silent.status, Status::inconclusive);
  EXPECT_EQ(silent.litmus[0].confidence, 0);
  const CheckResult unread = judged({{outcome(0, hc::digit_not_reached), 1000}}, twice_weak);
  EXPECT_EQ(unread.status, Status::inconclusive);
  EXPECT_THAT(unread.reason, HasSubstr("no reader"));
}

TEST(FenceVerdict, FailsOnAnyForbiddenOutcomeWhateverTheControlShows) {
  const CheckResult weak = judged(twice_weak, all_right);
  EXPECT_EQ(weak.status, Status::fail);
  EXPECT_EQ(weak.classes.at("weak_outcome"), 2);
  const CheckResult garbage =
      judged({{outcome(1, 1), 999}, {outcome(1, hc::digit_garbage), 1}}, twice_weak);
  EXPECT_EQ(garbage.status, Status::fail);
  EXPECT_EQ(garbage.classes.at("impossible_outcome"), 1);
}

TEST(FenceVerdict, LostInstancesAreAnError) {
  EXPECT_EQ(judged({{outcome(1, 1), 999}}, twice_weak).status, Status::error);
}

// The class of fault, "sufficient" or "undecided".
std::string inspected(const Fence& fence, Family family, const Texts& code,
                      Mode mode = Mode::usual) {
  Texts kernel{"global_store_b32 v1, v0, s[0:1]", "global_load_b32 v2, v1, s[2:3]",
               "ds_load_b32 v0, v3", "s_sleep 41"};
  kernel.insert(kernel.end(), code.begin(), code.end());
  kernel.emplace_back("s_sleep 42");
  const Inspection inspection = inspect(kernel, requirement_of(fence, family, mode), family);
  if (inspection.kind == Inspection::Kind::lacking) return name_of(inspection.fault);
  return inspection.kind == Inspection::Kind::sufficient ? "sufficient" : "undecided";
}

const std::string wait = "s_waitcnt vmcnt(0) lgkmcnt(0)";
const std::string wait_for_stores = "s_waitcnt_vscnt null, 0x0";
constexpr Fence agent_fence = threadfence(Scope::agent);

TEST(FenceCode, EveryInstructionOfASequenceIsNeeded) {
  const std::map<Family, Texts> sequences{
      {Family::gfx9, {wait, "buffer_wbinvl1_vol"}},
      {Family::gfx90a, {"buffer_wbl2", wait, "buffer_invl2", "buffer_wbinvl1_vol"}},
      {Family::gfx942, {"buffer_wbl2 sc0 sc1", wait, "buffer_inv sc0 sc1"}},
      {Family::gfx10_11, {wait, wait_for_stores, "buffer_gl1_inv", "buffer_gl0_inv"}},
      {Family::gfx12,
       {"global_wb scope:SCOPE_SYS", "s_wait_storecnt 0x0", "s_wait_loadcnt_dscnt 0x0",
        "global_inv scope:SCOPE_SYS"}}};
  for (const auto& [family, sequence] : sequences) {
    EXPECT_EQ(inspected(threadfence(Scope::system), family, sequence), "sufficient");
    EXPECT_EQ(inspected(threadfence(Scope::workgroup), family, sequence), "sufficient");
    for (const std::string& left_out : sequence) {
      Texts shorter = sequence;
      std::erase(shorter, left_out);
      EXPECT_THAT(inspected(threadfence(Scope::system), family, shorter), HasSubstr("missing"))
          << left_out;
    }
  }
}

TEST(FenceCode, OrderAndScopeMatter) {
  const auto on_gfx942 = [](const Texts& code) {
    return inspected(agent_fence, Family::gfx942, code);
  };
  EXPECT_EQ(on_gfx942({"buffer_wbl2 sc0 sc1", wait, "buffer_inv sc0 sc1"}), "sufficient");
  EXPECT_EQ(on_gfx942({wait, "buffer_wbl2 sc1", "buffer_inv sc1"}), "missing_wait");
  EXPECT_EQ(on_gfx942({"buffer_wbl2 sc1", "buffer_inv sc1", wait}), "missing_invalidation");
  EXPECT_EQ(on_gfx942({"buffer_wbl2 sc1", wait, "buffer_inv sc0"}), "missing_invalidation");
  EXPECT_EQ(on_gfx942({"buffer_wbl2 sc0", wait, "buffer_inv sc1"}), "missing_write_back");
  EXPECT_EQ(on_gfx942({"buffer_wbl2 sc1", "s_waitcnt vmcnt(1) lgkmcnt(0)", "buffer_inv sc1"}),
            "missing_wait");
}

TEST(FenceCode, ABarrierStandsBetweenTheWaitsAndTheInvalidation) {
  const auto on_gfx11 = [](const Texts& code, Mode mode = Mode::usual) {
    return inspected(syncthreads, Family::gfx10_11, code, mode);
  };
  EXPECT_EQ(on_gfx11({wait, wait_for_stores, "s_barrier", "buffer_gl0_inv"}), "sufficient");
  EXPECT_EQ(on_gfx11({wait, "s_barrier", wait_for_stores, "buffer_gl0_inv"}), "missing_barrier");
  EXPECT_EQ(on_gfx11({wait, wait_for_stores, "buffer_gl0_inv", "s_barrier"}),
            "missing_invalidation");
  EXPECT_EQ(on_gfx11({"s_waitcnt lgkmcnt(0)", "s_barrier"}, Mode::other), "sufficient");
}

TEST(FenceCode, AccusesNoCodeThatItCannotFollow) {
  EXPECT_EQ(inspected(agent_fence, Family::gfx90a, {"s_swappc_b64 s[30:31], s[4:5]"}), "undecided");
  const Texts drained{"global_load_dword v2, v1, s[2:3]", wait, "s_sleep 41", "buffer_wbinvl1_vol",
                      "s_sleep 42"};
  EXPECT_EQ(
      inspect(drained, requirement_of(agent_fence, Family::gfx90a, Mode::usual), Family::gfx90a)
          .kind,
      Inspection::Kind::undecided);
  EXPECT_FALSE(family_of("gfx803") || family_of("gfx1250") || family_of("sm_90"));
}

TEST(FenceCode, SiblingsShareTheirSequences) {
  EXPECT_EQ(family_of("gfx950"), Family::gfx942);
  EXPECT_EQ(family_of("gfx908"), Family::gfx9);
  EXPECT_EQ(family_of("gfx12-generic"), Family::gfx12);
}

}  // namespace
}  // namespace hipconform::fence
