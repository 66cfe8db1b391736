#pragma once

#include "suites/harness/wave/subject.hpp"

// HIP's four shuffles, on any types.
namespace hipconform::wave {

enum class Direction { indexed, up, down, butterfly };

struct Shuffle {
  std::string name;
  Direction direction;
  Rule rule;
  bool takes_mask = false;

  std::string call(bool with_width) const {
    return name + (takes_mask ? "(mask, " : "(") + "value, argument" +
           (with_width ? ", width)" : ")");
  }
};

std::vector<Shuffle> shuffles_of(bool takes_mask);

// With every width and argument, in blocks of every shape, and under divergence.
std::vector<Subject> calls_of(const Shuffle& shuffle, const std::vector<ValueType>& types,
                              std::vector<ValueType> diverging_types);
Subject with_unset_values(const Shuffle& shuffle, const std::vector<ValueType>& types);
Subject with_any_delta(const Shuffle& shuffle, const std::vector<ValueType>& types);

// The overload for `type`, as the API list has it.
Covered overload_of(const Shuffle& shuffle, const Header& header, const ValueType& type);

// No two lanes hold the same value, in either half of it. Every fourth is a NaN, quiet or not.
void draw_values(std::span<Lane> wave, const ValueType& type, Random& random);

}  // namespace hipconform::wave
