#pragma once

#include <span>
#include <string_view>

#include "suites/harness/device/amd_processors.hpp"

namespace hipconform::emulator {

// The cache between a compute unit's own and the point where the whole device agrees.
enum class OuterCache { none, write_through, write_back };

// A modifier of a memory instruction, and how many cache levels it makes the access go past.
struct CachePolicy {
  std::string_view modifier;
  unsigned levels_passed = 0;
};

// An instruction that maintains caches, with its modifiers.
struct CacheControl {
  std::string_view text;
  bool invalidates_inner = false;
  bool invalidates_outer = false;
  bool writes_back = false;
};

// All that sets one family of processors apart from another, given the text of its instructions.
struct Generation {
  AmdFamily family;

  bool is_rdna = false;             // Offers wave32 and WGP mode; counts stores apart from loads.
  bool has_accumulators = false;    // AGPRs.
  bool packs_thread_ids = false;    // x, y and z share v0.
  bool block_ids_in_ttmp = false;   // Rather than after the user SGPRs.
  bool implicit_scratch = false;    // No SGPR carries the wave's offset in scratch memory.
  bool has_ieee_bit = true;         // And DX10_CLAMP, in the descriptor and in MODE.
  bool keeps_high_half = false;     // When any 16-bit result goes to the low half.
  bool dot_flushes_halves = false;  // v_dot2_f32_f16 takes subnormal operands as zero.
  bool has_die_id = false;          // The register XCC_ID.
  bool has_fnuz_formats = false;    // Its fp8 is in those, and not in the OCP's.
  unsigned permute_span = 64;       // Lanes that ds_bpermute_b32 reaches in wave64.
  unsigned shared_memory_kib = 64;  // The most that a block can have.

  OuterCache outer_cache = OuterCache::none;
  std::span<const CachePolicy> cache_policies;
  std::span<const CacheControl> cache_controls;
};

// Throws std::runtime_error if the processor is not emulated.
const Generation& generation_of(std::string_view processor);

}  // namespace hipconform::emulator
