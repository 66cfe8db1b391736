#include "runner/emulator/machine/generation.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

namespace hipconform::emulator {
namespace {

constexpr auto gfx9_policies = std::to_array<CachePolicy>({{"glc", 2}, {"slc", 0}});
constexpr auto gfx942_policies = std::to_array<CachePolicy>({{"sc0", 0}, {"sc1", 2}, {"nt", 0}});
constexpr auto gfx10_policies = std::to_array<CachePolicy>({{"glc", 1}, {"dlc", 1}, {"slc", 0}});
constexpr auto gfx11_policies = std::to_array<CachePolicy>({{"glc", 2}, {"dlc", 0}, {"slc", 0}});
constexpr auto gfx12_policies = std::to_array<CachePolicy>(
    {{"scope:SCOPE_SE", 1}, {"scope:SCOPE_DEV", 2}, {"scope:SCOPE_SYS", 2}});

constexpr auto gfx9_controls = std::to_array<CacheControl>({
    {.text = "buffer_wbinvl1", .invalidates_inner = true},
    {.text = "buffer_wbinvl1_vol", .invalidates_inner = true},
});
// A control with no effect here acts on an L2 that only non-coherent host memory would expose.
constexpr auto gfx90a_controls = std::to_array<CacheControl>({
    {.text = "buffer_wbinvl1", .invalidates_inner = true},
    {.text = "buffer_wbinvl1_vol", .invalidates_inner = true},
    {.text = "buffer_invl2"},
    {.text = "buffer_wbl2"},
});
constexpr auto gfx942_controls = std::to_array<CacheControl>({
    {.text = "buffer_inv sc0", .invalidates_inner = true},
    {.text = "buffer_inv sc1", .invalidates_inner = true, .invalidates_outer = true},
    {.text = "buffer_inv sc0 sc1", .invalidates_inner = true, .invalidates_outer = true},
    {.text = "buffer_wbl2 sc1", .writes_back = true},
    {.text = "buffer_wbl2 sc0 sc1", .writes_back = true},
});
constexpr auto gfx10_controls = std::to_array<CacheControl>({
    {.text = "buffer_gl0_inv", .invalidates_inner = true},
    {.text = "buffer_gl1_inv", .invalidates_outer = true},
});
constexpr auto gfx12_controls = std::to_array<CacheControl>({
    {.text = "global_inv scope:SCOPE_SE", .invalidates_inner = true},
    {.text = "global_inv scope:SCOPE_DEV", .invalidates_inner = true, .invalidates_outer = true},
    {.text = "global_inv scope:SCOPE_SYS", .invalidates_inner = true, .invalidates_outer = true},
    {.text = "global_wb scope:SCOPE_SE", .writes_back = true},
    {.text = "global_wb scope:SCOPE_DEV", .writes_back = true},
    {.text = "global_wb scope:SCOPE_SYS", .writes_back = true},
});

constexpr auto generations = std::to_array<Generation>({
    {.family = AmdFamily::gfx9, .cache_policies = gfx9_policies, .cache_controls = gfx9_controls},
    {.family = AmdFamily::gfx908,
     .has_accumulators = true,
     .cache_policies = gfx9_policies,
     .cache_controls = gfx9_controls},
    {.family = AmdFamily::gfx90a,
     .has_accumulators = true,
     .packs_thread_ids = true,
     .dot_flushes_halves = true,
     .cache_policies = gfx9_policies,
     .cache_controls = gfx90a_controls},
    {.family = AmdFamily::gfx942,
     .has_accumulators = true,
     .packs_thread_ids = true,
     .implicit_scratch = true,
     .has_die_id = true,
     .has_fnuz_formats = true,
     .outer_cache = OuterCache::write_back,
     .cache_policies = gfx942_policies,
     .cache_controls = gfx942_controls},
    {.family = AmdFamily::gfx950,
     .has_accumulators = true,
     .packs_thread_ids = true,
     .implicit_scratch = true,
     .has_die_id = true,
     .shared_memory_kib = 160,
     .outer_cache = OuterCache::write_back,
     .cache_policies = gfx942_policies,
     .cache_controls = gfx942_controls},
    {.family = AmdFamily::gfx10,
     .is_rdna = true,
     .keeps_high_half = true,
     .permute_span = 32,
     .outer_cache = OuterCache::write_through,
     .cache_policies = gfx10_policies,
     .cache_controls = gfx10_controls},
    {.family = AmdFamily::gfx11,
     .is_rdna = true,
     .packs_thread_ids = true,
     .implicit_scratch = true,
     .keeps_high_half = true,
     .permute_span = 32,
     .outer_cache = OuterCache::write_through,
     .cache_policies = gfx11_policies,
     .cache_controls = gfx10_controls},
    {.family = AmdFamily::gfx12,
     .is_rdna = true,
     .packs_thread_ids = true,
     .block_ids_in_ttmp = true,
     .implicit_scratch = true,
     .has_ieee_bit = false,
     .keeps_high_half = true,
     .outer_cache = OuterCache::write_through,
     .cache_policies = gfx12_policies,
     .cache_controls = gfx12_controls},
});

}  // namespace

const Generation& generation_of(std::string_view processor) {
  const auto* found = std::ranges::find(generations, amd_family_of(processor), &Generation::family);
  if (found == generations.end()) {
    throw std::runtime_error(fmt::format("the emulator does not run {}", processor));
  }
  return *found;
}

}  // namespace hipconform::emulator
