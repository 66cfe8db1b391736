#pragma once

#include <map>
#include <string>
#include <vector>

#include "reports/model/report.hpp"

namespace hipconform {

inline constexpr std::size_t max_compared_reports = 10000;

// What a comparison shows of each report.
struct FleetMember {
  std::string source;  // Its file.
  std::string host;
  std::string device;  // Its name, and what tells it from identical ones.
  std::string device_id;
  std::string started;
  std::map<Status, std::uint64_t> counts;
  std::vector<unsigned> faulty_units;
};

// A check, or a fact about the environment, in which the reports differ.
struct Difference {
  struct Variant {
    std::string value;
    std::vector<std::size_t> members;
  };

  std::string name;
  std::vector<Variant> variants;  // The most common first.
  // Whether the first is the usual one, from which the others stand out. Otherwise it is a tie.
  bool has_usual = false;
};

struct FleetComparison {
  std::vector<FleetMember> members;
  std::size_t checks = 0;  // That any report has.
  std::vector<Difference> results;
  std::vector<Difference> environment;
  // The members that have a faulty unit or stand out in a result, the one with most such first.
  std::vector<std::size_t> odd_ones;
};

// Compares reports that it takes one at a time. It keeps a few bytes for each result.
class Fleet {
 public:
  void add(std::string source, const Report& report);
  FleetComparison compare() const;

 private:
  using TextId = std::uint32_t;  // Into `texts_`.

  // A result in words, each field finer than the one before. The finer ones count only if all
  // reports tried the same cases.
  struct Outcome {
    TextId kind = 0;
    TextId counts = 0;
    TextId digest = 0;
    TextId cases = 0;
  };

  TextId id_of(const std::string& text);
  std::vector<std::string> values_of(std::vector<Outcome> outcomes) const;

  std::vector<FleetMember> members_;
  std::vector<std::string> texts_{""};
  std::map<std::string, TextId> text_ids_{{"", 0}};
  // By name, and then by member. They stop at the last member that has a value.
  std::map<std::string, std::vector<Outcome>> outcomes_;
  std::map<std::string, std::vector<TextId>> traits_;
};

}  // namespace hipconform
