#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "suites/harness/device/platform.hpp"
#include "suites/harness/device/program.hpp"

namespace hipconform {

// The parts of a stand-alone program that shows one case of a check. runner/repro/program.hip.in
// has the frame around them, and the functions that `host` may call.
struct Reproduction {
  enum class Kind {
    runs,
    builds,   // The fault is that one of the programs does not.
    is_read,  // The fault is in the machine code, and no run can be relied on to show it.
  };

  Kind kind = Kind::runs;
  std::vector<Program> programs;  // Just one, unless it only builds.
  std::string kernel;             // The one that makes the call, if there is one.
  std::string layout;             // The part of the program's `common` that `host` needs too.
  std::string host;               // It defines main().
};

// `example` is one from a report, or null for any case. Throws InputError if it is not a case of
// this check, or cannot be shown.
using Reproduce = std::function<Reproduction(const Example* example, const Platform&)>;

// One of an example's values. Throws InputError unless it is hex of at most 64 bits.
std::uint64_t bits_in(const std::string& hex);

// `text` as a string literal of C++.
std::string string_literal(std::string_view text);

// `example` may be null, as for Reproduce.
[[noreturn]] void refuse_example(const Example* example);

}  // namespace hipconform
