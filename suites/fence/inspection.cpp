// The checks that read a fence's machine code.
#include <fmt/core.h>

#include <algorithm>

#include "base/text_template.hpp"
#include "embedded/fence_files.hpp"
#include "suites/fence/fence.hpp"
#include "suites/fence/machine_code.hpp"
#include "suites/harness/tally.hpp"

namespace hipconform::fence {
namespace {

using namespace litmus;

// One fence, built in one way.
struct FenceBuild {
  Fence fence;
  Mode mode = Mode::usual;
  bool idle = false;  // No access is under way when the fence begins.
  Requirement requirement;

  std::string kernel() const {
    return fmt::format("hc_{}{}", idle ? "idle" : "busy", fence.name());
  }
  std::string source() const {
    return TextTemplate(embedded_text(fence_files(), "inspection.hip"))
        .section(idle ? "idle" : "busy", {{"NAME", kernel()}, {"FENCE", fence.name()}});
  }
};

// The builds of a fence that a rule judges, on a family of processors.
using BuildsOf = std::vector<FenceBuild> (*)(const Fence&, Family);

std::vector<FenceBuild> whole_sequence(const Fence& fence, Family family) {
  const FenceBuild usual{fence, Mode::usual, false, requirement_of(fence, family, Mode::usual)};
  if (family == Family::gfx9) return {usual};  // It has no other mode.
  return {usual, {fence, Mode::other, false, requirement_of(fence, family, Mode::other)}};
}

std::vector<FenceBuild> awaited_write_back(const Fence& fence, Family family) {
  const std::string_view write_back = requirement_of(fence, family, Mode::usual).write_back;
  if (write_back.empty()) return {};
  return {{fence, Mode::usual, true, {.write_back = write_back}}};
}

// gfx12 is left to the litmus test: there a wider release may write back other waves' stores.
std::vector<FenceBuild> transitive_release(const Fence& fence, Family family) {
  if (family != Family::gfx10_11) return {};
  const Requirement requirement{.waits_for_global = true, .barrier = fence.is_barrier()};
  return {{fence, Mode::other, false, requirement}};
}

std::string label_of(const FenceBuild& build, const Platform& platform) {
  const bool usual = build.mode == Mode::usual;
  if (is_rdna(platform)) return build.fence.name() + (usual ? " in WGP mode" : " in CU mode");
  return build.fence.name() + (usual ? "" : " with tgsplit");
}

CheckResult judge(Session& session, const std::vector<FenceBuild>& builds) {
  const Platform& platform = session.platform();
  Tally tally(builds.size());
  bool any_judged = false;
  for (std::size_t k = 0; k < builds.size(); ++k) {
    const std::string label = label_of(builds[k], platform);
    if (mode_of(session, builds[k].kernel(), k) != builds[k].mode) {
      tally.note(label + ": not judged, since " + std::string(mode_ignored));
      tally.leave_out();
      continue;
    }
    any_judged = true;
    const Inspection inspection = inspect(session.disassemble(builds[k].kernel(), k),
                                          builds[k].requirement, *family_of(platform.processor));
    tally.require(inspection.kind != Inspection::Kind::lacking, inspection.fault,
                  fmt::format("{} has {}; its code is: {}", label, inspection.explanation,
                              inspection.sequence));
    if (inspection.kind == Inspection::Kind::undecided)
      tally.make_inconclusive(label + ": " + inspection.explanation);
    if (inspection.kind == Inspection::Kind::sufficient)
      tally.note(label + ": " + inspection.sequence);
  }
  return any_judged ? tally.concluded()
                    : skipped({SkipKind::unsupported, std::string(mode_ignored)});
}

const Feature known_fence_code{
    "known_fence_code",
    {SkipKind::not_applicable, "the code that a fence needs on $PROCESSOR$ is not known"},
    [](const Platform& platform) { return family_of(platform.processor).has_value(); }};

void add_inspection(Suite& suite, const std::string& name, std::string rule,
                    const std::vector<Fence>& fences, BuildsOf builds_of) {
  const auto builds = [fences, builds_of](const Platform& platform) {
    std::vector<FenceBuild> all;
    for (const Fence& fence : fences) {
      std::ranges::move(builds_of(fence, *family_of(platform.processor)), std::back_inserter(all));
    }
    return all;
  };
  Check& check = suite.add("code." + name, {.rule = {std::move(rule), "LLVM"}, .cost = 0.01});
  for (const Fence& fence : fences) check.covers.push_back(covered_fence(fence.name()));
  check.needing(known_fence_code)
      .needing({"rule_applies",
                {SkipKind::not_applicable, "the rule does not apply to $PROCESSOR$"},
                [builds](const Platform& platform) { return !builds(platform).empty(); }});
  check.programs = [builds](const Platform& platform) {
    std::vector<Program> programs;

    for (const FenceBuild& build : builds(platform)) {
      programs.push_back(program_of(build.source(), platform, build.mode));
    }
    return programs;
  };
  check.procedure = [builds](Session& session) {
    return judge(session, builds(session.platform()));
  };
  check.only_reads_code = true;
  check.reproduce = [builds](const Example* example, const Platform& platform) {
    for (const FenceBuild& build : builds(platform)) {
      if (example != nullptr && !example->text.starts_with(label_of(build, platform) + " has "))
        continue;
      return Reproduction{Reproduction::Kind::is_read,
                          {program_of(build.source(), platform, build.mode)},
                          build.kernel()};
    }
    refuse_example(example);
  };
}

}  // namespace

void add_inspections(Suite& suite) {
  // A wavefront fence needs no instruction.
  std::vector<Fence> fences{syncthreads};
  for (const Scope scope : {Scope::workgroup, Scope::agent, Scope::system}) {
    fences.push_back(threadfence(scope));
    for (const Order order : {Order::acquire, Order::release, Order::acq_rel, Order::seq_cst}) {
      fences.push_back({order, scope});
    }
  }

  std::vector<Fence> workgroup_releases;
  std::vector<Fence> wider_releases;
  for (const Fence& fence : fences) {
    add_inspection(suite, fence.name(),
                   "The fence has the write-back, waits and invalidations that the "
                   "AMDGPU memory model lists for its order and scope, or stronger ones",
                   {fence}, whole_sequence);
    if (!fence.releases()) continue;
    (fence.scope == Scope::workgroup ? workgroup_releases : wider_releases).push_back(fence);
  }
  add_inspection(suite, "write_back_is_awaited",
                 "A release waits for its cache write-back, even when no earlier access "
                 "is under way",
                 wider_releases, awaited_write_back);
  add_inspection(suite, "cu_mode_release_is_transitive",
                 "In CU mode a workgroup release waits for global accesses, since no "
                 "other wave's wider release can wait for them",
                 workgroup_releases, transitive_release);
}

}  // namespace hipconform::fence
