#pragma once

#include <array>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace hipconform {

// A promise that a compiler flag withdraws. Rules follow these, and reports record them.
enum class Relaxation {
  flush_to_zero,
  flush_all_to_zero,
  finite_math,
  no_signed_zeros,
  approximate_math,
  contraction,
  inexact_division,
  unsafe_atomics,
  removed_declarations,
};

struct RelaxationInfo {
  Relaxation relaxation;
  std::string_view name;    // In reports.
  std::string_view effect;  // It follows "with FLAG, ".
};

inline constexpr auto all_relaxations = std::to_array<RelaxationInfo>({
    {Relaxation::flush_to_zero, "flush_to_zero", "subnormal floats may be flushed to zero"},
    {Relaxation::flush_all_to_zero, "flush_all_to_zero",
     "subnormal halves and doubles may be flushed to zero"},
    {Relaxation::finite_math, "finite_math", "a NaN or an infinity may give any result"},
    {Relaxation::no_signed_zeros, "no_signed_zeros", "a zero may have either sign"},
    {Relaxation::approximate_math, "approximate_math",
     "arithmetic may be rearranged and approximated"},
    {Relaxation::contraction, "contraction", "any product may be fused with a sum"},
    {Relaxation::inexact_division, "inexact_division", "division and roots may be inexact"},
    {Relaxation::unsafe_atomics, "unsafe_atomics", "floating-point atomics are the unsafe ones"},
    {Relaxation::removed_declarations, "removed_declarations", "less is declared"},
});

constexpr const RelaxationInfo& info_of(Relaxation relaxation) {
  return all_relaxations.at(static_cast<std::size_t>(relaxation));
}

// One that a run's flags bring about.
struct ActiveRelaxation {
  RelaxationInfo info;
  std::string flag;
};

// `flags` are by the name of the relaxation, as in a report.
inline std::vector<ActiveRelaxation> active_relaxations(
    const std::map<std::string, std::string>& flags) {
  std::vector<ActiveRelaxation> active;
  for (const RelaxationInfo& info : all_relaxations) {
    if (const auto flag = flags.find(std::string(info.name)); flag != flags.end())
      active.push_back({info, flag->second});
  }
  return active;
}

class Relaxations {
 public:
  constexpr Relaxations() = default;
  constexpr Relaxations(std::initializer_list<Relaxation> members) {
    for (const Relaxation member : members) bits_ |= 1U << static_cast<unsigned>(member);
  }

  constexpr bool has(Relaxation member) const { return has_any_of({member}); }
  constexpr bool has_any_of(Relaxations others) const { return (bits_ & others.bits_) != 0; }
  constexpr Relaxations& operator|=(Relaxations others) {
    bits_ |= others.bits_;
    return *this;
  }
  constexpr unsigned bits() const { return bits_; }

 private:
  unsigned bits_ = 0;
};

// Those that can alter a step between a floating-point operand and the result.
inline constexpr Relaxations loose_floating_point{
    Relaxation::flush_to_zero, Relaxation::finite_math, Relaxation::no_signed_zeros,
    Relaxation::approximate_math};

}  // namespace hipconform
