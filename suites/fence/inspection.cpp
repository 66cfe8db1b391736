// The checks that read a fence's machine code.
#include <fmt/core.h>

#include <algorithm>

#include "reports/model/conclude.hpp"
#include "reports/model/text.hpp"
#include "suites/fence/arenas.hpp"
#include "suites/fence/machine_code.hpp"

namespace hipconform::fence {
namespace {

// One fence, built in one way.
struct Specimen {
  Fence fence;
  Mode mode = Mode::usual;
  bool idle = false;  // No access is under way when the fence begins.
  Demand demand;

  std::string kernel() const {
    return fmt::format("hc_{}{}", idle ? "idle" : "busy", fence.name());
  }
  std::string source() const {
    return fmt::format("HC_INSPECT_{}({}, {})\n", idle ? "IDLE" : "BUSY", kernel(), fence.name());
  }
};

// What to ask of a fence on a family of processors.
using Questions = std::vector<Specimen> (*)(const Fence&, Family);

std::vector<Specimen> whole_sequence(const Fence& fence, Family family) {
  const Specimen usual{fence, Mode::usual, false, demand_of(fence, family, Mode::usual)};
  if (family == Family::gfx9) return {usual};  // It has no other mode.
  return {usual, {fence, Mode::other, false, demand_of(fence, family, Mode::other)}};
}

std::vector<Specimen> awaited_write_back(const Fence& fence, Family family) {
  const std::string_view write_back = demand_of(fence, family, Mode::usual).write_back;
  if (write_back.empty()) return {};
  return {{fence, Mode::usual, true, {.write_back = write_back}}};
}

// gfx12 is left to the litmus test: there a wider release may write back other waves' stores.
std::vector<Specimen> transitive_release(const Fence& fence, Family family) {
  if (family != Family::gfx10_11) return {};
  const Demand demand{.waits_for_global = true, .barrier = fence.is_barrier()};
  return {{fence, Mode::other, false, demand}};
}

std::string label_of(const Specimen& specimen, const Platform& platform) {
  const bool usual = specimen.mode == Mode::usual;
  if (is_rdna(platform)) return specimen.fence.name() + (usual ? " in WGP mode" : " in CU mode");
  return specimen.fence.name() + (usual ? "" : " with tgsplit");
}

CheckResult judge(Session& session, const std::vector<Specimen>& specimens) {
  const Platform& platform = session.platform();
  CheckResult result;
  std::string doubt;
  for (std::size_t k = 0; k < specimens.size(); ++k) {
    const std::string label = label_of(specimens[k], platform);
    if (mode_of(session, specimens[k].kernel(), k) != specimens[k].mode) {
      result.notes.push_back(label + ": not judged, since " + std::string(mode_ignored));
      continue;
    }
    ++result.planned;
    ++result.compared;
    const Finding finding = inspect(session.disassemble(specimens[k].kernel(), k),
                                    specimens[k].demand, *family_of(platform.processor));
    if (finding.kind == Finding::Kind::undecided) {
      doubt = label + ": " + finding.explanation;
    } else if (finding.kind == Finding::Kind::sufficient) {
      result.notes.push_back(label + ": " + finding.sequence);
    } else {
      ++result.mismatches;
      ++result.classes[finding.fault];
      // An example's values say whether the code is sufficient.
      offer_example(result, {.expected = hex_bits(1, 1),
                             .actual = hex_bits(0, 1),
                             .mismatch_class = finding.fault,
                             .text = fmt::format("{} has {}; its code is: {}", label,
                                                 finding.explanation, finding.sequence),
                             .rank = k});
    }
  }
  if (result.planned == 0) return {.status = Status::skip, .reason = std::string(mode_ignored)};
  conclude(result);
  if (result.status == Status::pass && !doubt.empty()) {
    result.status = Status::inconclusive;
    result.reason = doubt;
  }
  return result;
}

Check check_of(const std::string& name, std::string rule, const std::vector<Fence>& fences,
               Questions questions) {
  const auto specimens = [fences, questions](const Platform& platform) {
    std::vector<Specimen> all;
    for (const Fence& fence : fences) {
      std::ranges::move(questions(fence, *family_of(platform.processor)), std::back_inserter(all));
    }
    return all;
  };
  Check check{.id = "fence/code." + name, .rule = {std::move(rule), "LLVM"}, .cost = 0.01};
  for (const Fence& fence : fences) check.covers.push_back(fence.name());
  check.skip = [specimens](const Platform& platform) -> std::optional<std::string> {
    if (!family_of(platform.processor)) {
      return "the code that a fence needs on " + platform.processor + " is not known";
    }
    if (specimens(platform).empty()) return "the rule does not apply to " + platform.processor;
    return std::nullopt;
  };
  check.programs = [specimens](const Platform& platform) {
    std::vector<Program> programs;
    if (!family_of(platform.processor)) return programs;
    for (const Specimen& specimen : specimens(platform)) {
      programs.push_back(program_of(specimen.source(), platform, specimen.mode));
    }
    return programs;
  };
  check.procedure = [specimens](Session& session) {
    return judge(session, specimens(session.platform()));
  };
  return check;
}

}  // namespace

std::vector<Check> inspection_checks() {
  // A wavefront fence needs no instruction.
  std::vector<Fence> fences{syncthreads};
  for (const Scope scope : {Scope::workgroup, Scope::agent, Scope::system}) {
    fences.push_back(threadfence(scope));
    for (const Order order : {Order::acquire, Order::release, Order::acq_rel, Order::seq_cst}) {
      fences.push_back({order, scope});
    }
  }
  std::vector<Check> checks;
  std::vector<Fence> workgroup_releases;
  std::vector<Fence> wider_releases;
  for (const Fence& fence : fences) {
    checks.push_back(check_of(fence.name(),
                              "The fence has the write-back, waits and invalidations that the "
                              "AMDGPU memory model lists for its order and scope, or stronger ones",
                              {fence}, whole_sequence));
    if (!fence.releases()) continue;
    (fence.scope == Scope::workgroup ? workgroup_releases : wider_releases).push_back(fence);
  }
  checks.push_back(check_of("write_back_is_awaited",
                            "A release waits for its cache write-back, even when no earlier access "
                            "is under way",
                            wider_releases, awaited_write_back));
  checks.push_back(check_of("cu_mode_release_is_transitive",
                            "In CU mode a workgroup release waits for global accesses, since no "
                            "other wave's wider release can wait for them",
                            workgroup_releases, transitive_release));
  return checks;
}

}  // namespace hipconform::fence
