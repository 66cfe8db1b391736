#include "suites/fence/kernel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "reports/io/embedded.hpp"
#include "suites/fence/machine_code.hpp"

namespace hipconform {

std::span<const EmbeddedFile> fence_files();

namespace fence {
namespace {

std::string step_type(const Step& step, const Placement& placement) {
  if (step.is_fence()) return "Call" + step.fence.name();
  constexpr std::array kinds{"Store", "Load", "Await"};
  const char* kind = kinds[static_cast<std::size_t>(step.kind)];
  if (!step.atomic) return fmt::format("Plain{}<{}, {}>", kind, step.location, step.operand);
  return fmt::format("{}<{}, {}, Scope({}), {}>", kind, step.location, step.operand,
                     static_cast<int>(*step.atomic),
                     (placement.shared_locations >> step.location & 1) != 0);
}

std::string roles_type(const Threads& threads, const Placement& placement) {
  std::vector<std::string> roles;
  for (unsigned role = 0; role < threads.size(); ++role) {
    std::vector<std::string> steps;
    for (const Step& step : threads[role]) {
      if (placement.cpu != role) steps.push_back(step_type(step, placement));
    }
    roles.push_back(fmt::format("InOrder<{}>", fmt::join(steps, ", ")));
  }
  return fmt::format("ByRole<{}>", fmt::join(roles, ", "));
}

// A block's threads must all reach the same call of __syncthreads, so it stands outside the roles.
std::string form_type(Threads threads, const Placement& placement) {
  Threads after_barrier(threads.size());
  bool has_barrier = false;
  for (std::size_t role = 0; role < threads.size(); ++role) {
    Thread& thread = threads[role];
    const auto barrier = std::ranges::find_if(thread, &Step::is_barrier);
    if (barrier == thread.end()) continue;
    has_barrier = true;
    after_barrier[role].assign(barrier + 1, thread.end());
    thread.erase(barrier, thread.end());
  }
  if (!has_barrier) return roles_type(threads, placement);
  return fmt::format("InOrder<{}, Call__syncthreads, {}>", roles_type(threads, placement),
                     roles_type(after_barrier, placement));
}

std::string harness_arguments(const Trial& trial) {
  const Placement& placement = trial.placement;
  std::string text = fmt::format("{}, {}, {},\n  {}", placement.one_wave,
                                 placement.cpu ? "hc::system" : "hc::agent",
                                 placement.shared_locations, form_type(trial.twin, placement));
  for (const Threads& form : trial.forms) text += ",\n  " + form_type(form, placement);
  return text;
}

}  // namespace

bool is_rdna(const Platform& platform) {
  const std::string& name = platform.processor;
  return name.starts_with("gfx10") || name.starts_with("gfx11") || family_of(name) == Family::gfx12;
}

Mode mode_of(Session& session, const std::string& kernel, std::size_t program) {
  return session.splits_blocks(kernel, program) == is_rdna(session.platform()) ? Mode::usual
                                                                               : Mode::other;
}

Program program_of(std::string own, const Platform& platform, Mode mode) {
  Program program{.common = embedded_text(fence_files(), "fences.hip") +
                            embedded_text(fence_files(), "litmus.hip"),
                  .own = std::move(own)};
  if (is_rdna(platform)) {
    program.options = {mode == Mode::usual ? "-mno-cumode" : "-mcumode"};
  } else if (const auto family = family_of(platform.processor); family && has_tgsplit(*family)) {
    program.options = {mode == Mode::usual ? "-mno-tgsplit" : "-mtgsplit"};
  }
  return program;
}

std::string kernel_name(const Trial& trial) {
  return fmt::format("hc_litmus_{:016x}", std::hash<std::string>{}(harness_arguments(trial)));
}

std::string kernel_source(const Trial& trial) {
  return fmt::format("HC_LITMUS({}, {})\n", kernel_name(trial), harness_arguments(trial));
}

}  // namespace fence
}  // namespace hipconform
