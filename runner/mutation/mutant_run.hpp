#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runner/mutation/mutant.hpp"
#include "runner/supervisor/request.hpp"
#include "suites/harness/catalogue.hpp"

namespace hipconform {

enum class MutantOutcome {
  caught_quick,
  caught_exhaustive,
  missed,
  broken,
  not_applicable,  // Its check does not run here, or these headers have that very fault already.
};

struct MutantRun {
  const Mutant* mutant = nullptr;
  MutantOutcome outcome = MutantOutcome::missed;
  std::string evidence;  // A wrong case if it was caught, and otherwise what its check said.
  std::vector<std::string> also_caught_by;
};

struct MutationRequest {
  RunRequest run;  // Its headers are for generic mutants. If its depth is quick, a missed mutant
                   // gets no second try.
  bool whole_suite = false;
};

// `count` of them, chosen by `seed`, in their order.
std::vector<Mutant> sample_of(std::vector<Mutant> mutants, std::size_t count, std::uint64_t seed);

// Tells `decided` of each run as it ends, one call at a time. Throws InputError for a mutant that
// does not fit the headers or the catalogue, before any runs, and std::runtime_error if a check
// fails without its mutant in the reference headers.
std::vector<MutantRun> try_mutants(const Catalogue& catalogue, const std::vector<Mutant>& mutants,
                                   const MutationRequest& request,
                                   const std::function<void(const MutantRun&)>& decided);

}  // namespace hipconform
