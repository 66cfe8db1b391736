#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hipconform {

enum class Status { pass, fail, inconclusive, skip, error };

enum class SkipKind {
  not_applicable,  // The target has no such thing, or the profile leaves it out.
  unsupported,     // The toolchain or the headers lack it.
  environment,     // This machine, or the way the run was started, prevents it.
};

// Why a check does not run.
struct Skip {
  SkipKind kind;
  std::string reason;

  bool operator==(const Skip&) const = default;
};

// The SHA-256 of each file, by its path or its name.
using FileDigests = std::map<std::string, std::string>;

// What a check holds to be right, and on whose word.
struct Rule {
  std::string text;
  std::string basis;  // "IEEE 754", "HIP", "OCML", "CUDA", "LLVM", "C++", or several with ", "

  bool operator==(const Rule&) const = default;
};

// One case. Values are "0x" and the hex digits of the value's own width.
struct Example {
  std::vector<std::string> inputs;
  std::string expected;
  std::string actual;
  std::string mismatch_class;  // A key of CheckResult::classes.
  std::string text;            // For people: "__half2int_rn(1.5) = 1, expected 2".
  // A check keeps the examples of lowest rank, so that they are the same however it was split.
  std::uint64_t rank = 0;
  std::string expression;  // Of a generated check, with its operands: "short a, int b: a / b".

  bool operator==(const Example&) const = default;
};

inline constexpr std::size_t examples_per_class = 3;

// The largest error. Of equal errors, the one whose example has the lowest rank.
struct WorstError {
  double ulps = 0;
  Example example;

  bool operator==(const WorstError&) const = default;
};

// One of the bounds of a function whose accuracy depends on the vendor or on the operands.
struct BoundResult {
  std::string text;    // "9 steps where |a| in [0, 8)"
  std::string source;  // The document that states it.
  std::string metric;  // "ulps", "steps", "absolute", or "none" where any result is accepted.
  std::optional<double> limit;  // If it is a constant, and nothing beyond it is accepted.
  std::uint64_t results = 0;    // That it applied to.
  double worst = 0;             // The largest finite error in its metric, or in ULP if it has none.

  bool operator==(const BoundResult&) const = default;
};

// The largest error in ULP by the biased exponent of the first floating-point operand, to three
// digits. It is below 0.005 for the exponents that are left out at either end.
struct ErrorByBinade {
  unsigned exponent_bias = 0;
  unsigned first = 0;
  std::vector<double> ulps;

  bool operator==(const ErrorByBinade&) const = default;
};

// For a function that has an error bound instead of one right answer.
struct Accuracy {
  // With `bounds`, the limit of the first that is in ULP or in steps, or else infinity.
  double bound_ulps = 0;
  // Element k counts results k + 1 representable values away from the correctly rounded one; the
  // last also counts all that lie further. Their sum is the number not correctly rounded.
  std::vector<std::uint64_t> results_off_by;
  std::vector<BoundResult> bounds;  // Empty if `bound_ulps` holds for all cases and vendors.
  std::optional<ErrorByBinade> by_binade;
  // On AMD, the results that are accepted although CUDA's bound would reject them.
  std::uint64_t outside_cuda_bound = 0;

  bool operator==(const Accuracy&) const = default;
};

// Where the mismatches lie in the input space. Cell 32 * y + x counts those whose first operand
// begins with the five bits y, and whose second operand begins with the five bits x. With one
// operand, x is that operand's next five bits.
struct FailureMap {
  static constexpr unsigned side = 32;
  std::string y_axis;
  std::string x_axis;
  std::map<unsigned, std::uint64_t> cells;  // Those above zero.

  bool operator==(const FailureMap&) const = default;
};

// One litmus test and its unfenced control. Histograms map an outcome, such as "r0=1 r1=0", to a
// count.
struct LitmusRun {
  std::string name;
  std::vector<std::string> forbidden;
  std::map<std::string, std::uint64_t> outcomes;
  std::map<std::string, std::uint64_t> control_outcomes;
  // The chance that this many instances would have shown a fault as frequent as the control's.
  double confidence = 0;

  bool operator==(const LitmusRun&) const = default;
};

// What a check of contexts saw of the plain call being wrong. It leaves that to the function's own
// check.
struct PlainCall {
  std::string check;  // That check's id.
  std::uint64_t mismatches = 0;
  std::string example;

  bool operator==(const PlainCall&) const = default;
};

// A compute unit whose results were not those of the others.
struct FaultyUnit {
  unsigned id = 0;
  std::uint64_t mismatches = 0;
  bool at_least = false;      // Some rows that differ were counted as one mismatch each.
  bool intermittent = false;  // It gave different results for the same case in the same lane.

  // The first wrong case that was found, and where it ran.
  Example example;
  unsigned simd = 0;
  unsigned lane = 0;
  std::string differing_bits;  // In hex. Empty if the case could not be told from its row.
  unsigned retests = 0;
  unsigned retests_wrong = 0;

  bool operator==(const FaultyUnit&) const = default;
};

// What came of running every case of a check on every compute unit.
struct UnitResults {
  std::uint64_t tested = 0;        // The units that ran every case, by the device's own record.
  std::vector<FaultyUnit> faulty;  // In order of id.
  std::uint64_t rounds = 1;        // How often they did, each time in other lanes.
  bool agreement_only = false;     // The host has no value, so units were only compared.

  bool operator==(const UnitResults&) const = default;
};

// A part of a check that was split by --shard. Parts count from 1.
struct Slice {
  unsigned index = 1;
  unsigned count = 1;

  bool operator==(const Slice&) const = default;
};

// Small enough for any reader of JSON to hold a digest exactly.
inline constexpr std::uint64_t mismatch_digest_modulus = std::uint64_t{1} << 52;

struct CheckResult {
  std::string id;
  Status status = Status::error;
  std::string reason;                 // For every status but pass.
  std::optional<SkipKind> skip_kind;  // For a skip, unless hip-conform 0.1 wrote it.
  std::vector<std::string> covers;
  Rule rule;

  std::uint64_t planned = 0;
  std::uint64_t compared = 0;
  std::uint64_t mismatches = 0;
  // Of the mismatches, those that the emulator's slack in an approximate instruction explains.
  std::uint64_t within_slack = 0;
  // Tells two faults with the same counts apart: the sum of a hash of each wrong case and its
  // result, modulo mismatch_digest_modulus. It is 0 where the wrong cases vary from run to run.
  std::uint64_t mismatch_digest = 0;
  bool exhaustive = false;    // Of a slice: true if all slices together cover the whole domain.
  bool approximate = false;   // The emulator ran an instruction that is not specified to the bit.
  bool intermittent = false;  // The same case gave different results.

  std::map<std::string, std::uint64_t> classes;  // Mismatches by kind; they sum to `mismatches`.
  std::vector<Example> examples;
  // The ids of those that explain the failure. It is for readers of a report: no verdict uses it.
  std::vector<std::string> known_issues;
  std::optional<WorstError> worst_error;
  std::optional<Accuracy> accuracy;
  std::optional<FailureMap> failure_map;
  std::vector<LitmusRun> litmus;
  std::optional<PlainCall> plain_call;
  std::optional<UnitResults> units;
  std::vector<std::string> notes;  // Facts worth keeping, such as which permitted value was seen.
  FileDigests files;  // Those that its compiles read, beyond the ones in the run's environment.

  Slice slice;
  double seconds = 0;

  bool operator==(const CheckResult&) const = default;
};

}  // namespace hipconform
