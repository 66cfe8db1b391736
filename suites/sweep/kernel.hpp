#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "suites/check/check.hpp"

// The host's side of sweep.hip.
namespace hipconform {

inline constexpr std::uint32_t sweep_block_threads = 64;

struct SweepLaunch {
  std::uint32_t rows;
  std::uint32_t columns;
  std::uint32_t columns_per_block;
  std::uint32_t result_stride;
};

// How a sweep's kernel lays out its data.
struct SweepLayout {
  explicit SweepLayout(const Sweep& sweep);

  unsigned words;         // Of a row, and of a column before its weights.
  unsigned planes;        // Digests a row: one for each lane, or for each word of the result.
  unsigned column_size;   // In words, with weights and padding.
  unsigned result_bytes;  // Of a stored result: 2, 4 or 8.
};

std::string kernel_name(const Sweep& sweep);

// A check whose program `i` holds the kernel of sweep `i`. `support` is device code that the
// expressions need, and `options` are further compile options.
Check make_sweep_check(std::string id, std::vector<std::string> covers, Rule rule,
                       std::vector<Sweep> sweeps, std::string_view support = {},
                       std::vector<std::string> options = {});

// The `support` that went into a program of such a check.
std::string support_in(const Program& program);

}  // namespace hipconform
