#pragma once

#include <array>

#include "suites/harness/suite.hpp"

namespace hipconform::minifloats {

// One format, with the names that HIP has for it.
struct Format {
  std::string_view family;      // "fp8", as in the names of its functions.
  std::string_view name;        // "e4m3"
  std::string_view enumerator;  // "__HIP_E4M3"
  numeric::FloatFormat format;
  // The types of one, two and four lanes, and the integers that hold one and two.
  std::array<std::string_view, 3> classes;
  std::array<std::string_view, 2> storage;

  bool is_fp8() const { return format.width() == 8; }
  bool is_fnuz() const { return !format.has_negative_zero(); }

  ValueType class_type(unsigned lanes) const;
  ValueType storage_type(unsigned lanes) const;
};

std::vector<Format> formats_of(std::string_view family);

// What a value is rounded with.
struct Mode {
  numeric::Overflow overflow = numeric::Overflow::saturate;
  numeric::Rounding rounding = numeric::Rounding::nearest_even;
};

// `expression` on one lane of `from`. `to` is a type of one lane.
Sweep narrowing_sweep(std::string expression, const ValueType& from, const ValueType& to,
                      Mode mode = {});
Rule narrowing_rule(const Format& format, Mode mode = {});

// `expression` on one lane of `from`. An integer result is rounded toward zero.
Sweep widening_sweep(std::string expression, const ValueType& from, const ValueType& to);
extern const Rule widening;

// A check that runs where device code has the format.
Check& add_check(Suite& suite, const Format& format, const std::string& name,
                 std::vector<Covered> covers, Rule rule, std::vector<Sweep> sweeps);

// The functions whose names begin with __hip_cvt.
void add_functions(Suite& suite, const Format& format);
// The constructors and the conversion operators.
void add_types(Suite& suite, const Format& format);

// One of minifloats.hip's sections.
std::string device_code(std::string_view section);

}  // namespace hipconform::minifloats
