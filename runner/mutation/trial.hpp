#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runner/mutation/mutant.hpp"
#include "runner/supervisor/request.hpp"

namespace hipconform {

enum class Fate { caught_quick, caught_exhaustive, missed, broken };

struct Trial {
  const Mutant* mutant = nullptr;
  Fate fate = Fate::missed;
  std::string evidence;  // A wrong case if it was caught, and otherwise what its check said.
  std::vector<std::string> also_caught_by;
};

struct MutationRequest {
  RunRequest run;  // If its depth is quick, a missed mutant gets no second try.
  bool whole_suite = false;
};

// `count` of them, chosen by `seed`, in their order.
std::vector<Mutant> sample_of(std::vector<Mutant> mutants, std::size_t count, std::uint64_t seed);

// Tells `decided` of each trial as it ends, one call at a time. Throws InputError for a mutant that
// does not fit the headers or the catalogue, before any runs, and std::runtime_error if a check
// fails without its mutant.
std::vector<Trial> try_mutants(const std::vector<Mutant>& mutants, const MutationRequest& request,
                               const std::function<void(const Trial&)>& decided);

}  // namespace hipconform
