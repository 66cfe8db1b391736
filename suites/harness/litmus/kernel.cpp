#include "suites/harness/litmus/kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text_template.hpp"
#include "embedded/litmus_files.hpp"
#include "suites/harness/device/amd_processors.hpp"

namespace hipconform::litmus {
namespace {

std::string step_type(const Step& step, const Placement& placement) {
  if (step.is_fence()) return "Call" + step.fence.name();
  const char* read = step.kind == Step::Kind::await ? "Await" : "Load";
  const char* kind = step.writes() ? "Store" : read;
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

std::string harness_arguments(const LitmusTest& test) {
  const Placement& placement = test.placement;
  std::string text = fmt::format("{}, {}, {},\n  {}", placement.one_wave,
                                 placement.cpu ? "Scope::system" : "Scope::agent",
                                 placement.shared_locations, form_type(test.control, placement));
  for (const Threads& form : test.forms) text += ",\n  " + form_type(form, placement);
  return text;
}

bool has_tgsplit(const Platform& platform) {
  const std::optional<AmdFamily> family = amd_family_of(platform.processor);
  return family == AmdFamily::gfx90a || family == AmdFamily::gfx942 || family == AmdFamily::gfx950;
}

TextTemplate source_of(const std::string& file) {
  return TextTemplate(embedded_text(litmus_files(), "litmus/" + file));
}

}  // namespace

bool is_rdna(const Platform& platform) {
  const std::string& name = platform.processor;
  return name.starts_with("gfx10") || name.starts_with("gfx11") ||
         amd_family_of(name) == AmdFamily::gfx12;
}

Mode mode_of(Session& session, const std::string& kernel, std::size_t program) {
  return session.splits_blocks(kernel, program) == is_rdna(session.platform()) ? Mode::usual
                                                                               : Mode::other;
}

Program program_of(std::string own, const Platform& platform, Mode mode) {
  Program program{.common = source_of("litmus_layout.h").head() + source_of("fences.hip").head() +
                            source_of("litmus.hip").head(),
                  .own = std::move(own)};
  if (is_rdna(platform)) {
    program.options = {mode == Mode::usual ? "-mno-cumode" : "-mcumode"};
  } else if (has_tgsplit(platform)) {
    program.options = {mode == Mode::usual ? "-mno-tgsplit" : "-mtgsplit"};
  }
  return program;
}

std::string kernel_name(const LitmusTest& test) {
  return hashed_name("litmus", harness_arguments(test));
}

std::string kernel_source(const LitmusTest& test) {
  return source_of("litmus.hip")
      .section("kernel", {{"NAME", kernel_name(test)}, {"ARGUMENTS", harness_arguments(test)}});
}

}  // namespace hipconform::litmus
