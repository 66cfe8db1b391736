#include "suites/fence/machine_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "suites/harness/device/amd_processors.hpp"

namespace hipconform::fence {
namespace {

using namespace std::string_view_literals;
using Code = std::span<const std::string>;

// Kinds of operation that can be under way, as bits.
constexpr unsigned loads = 1;
constexpr unsigned stores = 2;
constexpr unsigned lds = 4;
constexpr unsigned write_backs = 8;

struct Sequence {
  Family family;
  Scope scope;
  std::string_view write_back;
  std::array<std::string_view, 2> invalidations;
};

// The workgroup rows apply where a workgroup can span two compute units.
constexpr std::array<Sequence, 14> sequences{{
    {Family::gfx9, Scope::agent, "", {"buffer_wbinvl1_vol"}},
    {Family::gfx9, Scope::system, "", {"buffer_wbinvl1_vol"}},
    {Family::gfx90a, Scope::workgroup, "", {"buffer_wbinvl1_vol"}},
    {Family::gfx90a, Scope::agent, "", {"buffer_wbinvl1_vol"}},
    {Family::gfx90a, Scope::system, "buffer_wbl2", {"buffer_invl2", "buffer_wbinvl1_vol"}},
    {Family::gfx942, Scope::workgroup, "", {"buffer_inv sc0"}},
    {Family::gfx942, Scope::agent, "buffer_wbl2 sc1", {"buffer_inv sc1"}},
    {Family::gfx942, Scope::system, "buffer_wbl2 sc0 sc1", {"buffer_inv sc0 sc1"}},
    {Family::gfx10_11, Scope::workgroup, "", {"buffer_gl0_inv"}},
    {Family::gfx10_11, Scope::agent, "", {"buffer_gl1_inv", "buffer_gl0_inv"}},
    {Family::gfx10_11, Scope::system, "", {"buffer_gl1_inv", "buffer_gl0_inv"}},
    {Family::gfx12, Scope::workgroup, "", {"global_inv scope:SCOPE_SE"}},
    {Family::gfx12, Scope::agent, "", {"global_inv scope:SCOPE_DEV"}},
    {Family::gfx12, Scope::system, "global_wb scope:SCOPE_SYS", {"global_inv scope:SCOPE_SYS"}},
}};

// In each row, an instruction does all that those before it do.
constexpr std::array<std::array<std::string_view, 3>, 4> by_strength{{
    {"buffer_wbinvl1_vol", "buffer_wbinvl1"},
    {"buffer_inv sc0", "buffer_inv sc1", "buffer_inv sc0 sc1"},
    {"buffer_wbl2 sc1", "buffer_wbl2 sc0 sc1"},
    {"global_inv scope:SCOPE_SE", "global_inv scope:SCOPE_DEV", "global_inv scope:SCOPE_SYS"},
}};

constexpr std::array<std::pair<std::string_view, unsigned>, 9> single_waits{{
    {"s_waitcnt_vmcnt null, 0x0", loads},
    {"s_waitcnt_vscnt null, 0x0", stores},
    {"s_waitcnt_lgkmcnt null, 0x0", lds},
    {"s_wait_loadcnt 0x0", loads},
    {"s_wait_storecnt 0x0", stores | write_backs},
    {"s_wait_dscnt 0x0", lds},
    {"s_wait_loadcnt_dscnt 0x0", loads | lds},
    {"s_wait_storecnt_dscnt 0x0", stores | write_backs | lds},
    {"s_wait_idle", loads | stores | write_backs | lds},
}};

bool is_gfx9(Family family) { return family == Family::gfx9 || has_tgsplit(family); }

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [text](auto prefix) { return text.starts_with(prefix); });
}

bool does_the_work_of(std::string_view instruction, std::string_view required) {
  return instruction == required || std::ranges::any_of(by_strength, [&](const auto& row) {
           return std::find(std::ranges::find(row, required), row.end(), instruction) != row.end();
         });
}

unsigned started_by(std::string_view instruction) {
  if (instruction.starts_with("global_load")) return loads;
  if (instruction.starts_with("global_store")) return stores;
  return instruction.starts_with("ds_") ? lds : 0;
}

unsigned ended_by(std::string_view instruction, Family family) {
  for (const auto& [wait, ended] : single_waits) {
    if (instruction == wait) return ended;
  }
  if (!instruction.starts_with("s_waitcnt ")) return 0;
  const auto zeroes = [&](auto counter) { return instruction.find(counter) != std::string::npos; };
  const unsigned by_vmcnt = is_gfx9(family) ? loads | stores | write_backs : loads;
  return (zeroes("vmcnt(0)"sv) ? by_vmcnt : 0) | (zeroes("lgkmcnt(0)"sv) ? lds : 0);
}

// Follows a fence's instructions, and notes each part of the requirement as it is met in its turn.
class Progress {
 public:
  Progress(const Requirement& requirement, Family family)
      : requirement_(requirement),
        family_(family),
        awaited_((requirement.waits_for_global ? loads | stores : 0) |
                 (requirement.waits_for_lds ? lds : 0)),
        invalidations_(requirement.invalidations) {}

  void follow(std::string_view instruction) {
    awaited_ &= ~ended_by(instruction, family_);
    if (!written_back() && does_the_work_of(instruction, requirement_.write_back)) {
      wrote_back_ = true;
      awaited_ |= write_backs;
    }
    if (awaited_ != 0 || !written_back()) return;
    signalled_ |= instruction == "s_barrier" || instruction.starts_with("s_barrier_signal");
    met_ |= signalled_ && (instruction == "s_barrier" || instruction.starts_with("s_barrier_wait"));
    if (requirement_.barrier && !met_) return;
    std::erase_if(invalidations_, [&](auto owed) { return does_the_work_of(instruction, owed); });
  }

  // The first thing that is lacking, as a class and an explanation.
  std::optional<std::pair<Mismatch, std::string>> lack() const {
    if (!written_back())
      return {{Mismatch::missing_write_back, fmt::format("no {}", requirement_.write_back)}};
    if (awaited_ != 0) return {{Mismatch::missing_wait, "no wait for " + awaited_names()}};
    if (requirement_.barrier && !met_)
      return {{Mismatch::missing_barrier, "no barrier after its waits"}};
    if (invalidations_.empty()) return std::nullopt;
    return {
        {Mismatch::missing_invalidation, fmt::format("no {} after its {}", invalidations_.front(),
                                                     requirement_.barrier ? "barrier" : "waits")}};
  }

 private:
  bool written_back() const { return wrote_back_ || requirement_.write_back.empty(); }

  std::string awaited_names() const {
    constexpr std::array all{"global loads", "global stores", "LDS accesses", "its write-back"};
    std::vector<std::string_view> names;
    for (unsigned k = 0; k < all.size(); ++k) {
      if ((awaited_ >> k & 1) != 0) names.emplace_back(all[k]);
    }
    return fmt::to_string(fmt::join(names, ", "));
  }

  const Requirement& requirement_;
  Family family_;
  unsigned awaited_;
  std::vector<std::string_view> invalidations_;
  bool wrote_back_ = false;
  bool signalled_ = false;
  bool met_ = false;
};

unsigned under_way_after(Code code, Family family) {
  unsigned under_way = 0;
  for (const std::string& instruction : code) {
    under_way = (under_way & ~ended_by(instruction, family)) | started_by(instruction);
  }
  return under_way;
}

std::string summary_of(Code code) {
  std::vector<std::string_view> parts;
  for (const std::string& instruction : code) {
    if (starts_with_any(instruction, {"s_wait", "s_barrier", "buffer_", "global_"})) {
      parts.emplace_back(instruction);
    }
  }
  return parts.empty() ? "nothing" : fmt::to_string(fmt::join(parts, "; "));
}

Inspection undecided(std::string why) { return {Inspection::Kind::undecided, {}, std::move(why)}; }

}  // namespace

std::optional<Family> family_of(std::string_view processor) {
  const std::optional<AmdFamily> family = amd_family_of(processor);
  if (!family) return std::nullopt;
  switch (*family) {
    case AmdFamily::gfx9:
    case AmdFamily::gfx908: return Family::gfx9;
    case AmdFamily::gfx90a: return Family::gfx90a;
    case AmdFamily::gfx942:
    case AmdFamily::gfx950: return Family::gfx942;
    case AmdFamily::gfx10:
    case AmdFamily::gfx11: return Family::gfx10_11;
    case AmdFamily::gfx12: break;
  }
  return Family::gfx12;
}

Requirement requirement_of(const Fence& fence, Family family, Mode mode) {
  if (fence.scope == Scope::wavefront) return {};
  const bool split = has_tgsplit(family) && mode == Mode::other;  // Such a kernel can have no LDS.
  Requirement requirement{.waits_for_lds = !split, .barrier = fence.is_barrier()};
  const bool one_compute_unit = is_gfx9(family) == (mode == Mode::usual);
  if (fence.scope == Scope::workgroup && one_compute_unit) return requirement;

  const Sequence& sequence = *std::ranges::find_if(sequences, [&](const Sequence& row) {
    return row.family == family && row.scope == fence.scope;
  });
  requirement.waits_for_global = true;
  if (fence.releases()) requirement.write_back = sequence.write_back;
  for (const std::string_view invalidation : sequence.invalidations) {
    if (fence.acquires() && !invalidation.empty())
      requirement.invalidations.push_back(invalidation);
  }
  return requirement;
}

Inspection inspect(const std::vector<std::string>& kernel, const Requirement& requirement,
                   Family family) {
  const auto begin = std::ranges::find(kernel, "s_sleep 41");
  const auto end = std::find(begin, kernel.end(), "s_sleep 42");
  if (end == kernel.end()) return undecided("the marks around the fence are not in its kernel");
  const Code code(begin + 1, end);
  if (std::ranges::any_of(code, [](const std::string& instruction) {
        return starts_with_any(instruction, {"s_swappc", "s_setpc", "s_branch", "s_cbranch"});
      })) {
    return undecided("the fence is not straight-line code, as when it is not inlined");
  }

  Progress progress(requirement, family);
  for (const std::string& instruction : code) progress.follow(instruction);
  const auto lack = progress.lack();
  if (!lack) return {.sequence = summary_of(code)};
  const bool busy = under_way_after({kernel.begin(), begin}, family) == (loads | stores | lds);
  if (!busy && (requirement.waits_for_global || requirement.waits_for_lds)) {
    return undecided("earlier accesses end before the fence, so it has no need to wait");
  }
  return {Inspection::Kind::lacking, lack->first, lack->second, summary_of(code)};
}

}  // namespace hipconform::fence
