#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "suites/api/headers.hpp"
#include "suites/harness/device/platform.hpp"
#include "suites/harness/device/program.hpp"

namespace hipconform {

using PlatformTest = std::function<bool(const Platform&)>;

// A question that only the compiler can answer. Asking it is safer than trusting a version number.
struct CompilerTest {
  std::string declarations;
  std::string condition;  // A constant expression in device code.
  std::vector<std::string> options;
};

// Something that a target, a toolchain or a run may lack.
struct Feature {
  std::string name;  // An identifier.
  Skip if_absent;    // In its reason, $PROCESSOR$ stands for the target's name.
  std::variant<PlatformTest, CompilerTest> test;
  // If not empty, a certificate lists the feature under this name instead of requiring it.
  std::string optional_as;
  bool required_on_nvidia = false;  // It is optional on AMD targets only.
};

struct OnlyOn {
  Vendor vendor;
  std::string reason;  // For the skip on another vendor's GPU.
};

// What a check requires. It is skipped where any of it is lacking.
struct Needs {
  std::optional<OnlyOn> vendor;
  std::vector<const Header*> headers;  // Each is included, unless the compiler has it built in.
  // These must be there as files, built in or not. The check includes them itself.
  std::vector<const Header*> header_files;
  std::vector<Feature> features;
  // Programs of another check, which fails if they do not build. May be empty.
  std::function<std::vector<Program>(const Platform&)> working_code;
  Relaxations voided_by;  // Under any of these, nothing that it tests is promised.
  bool is_users_code = false;
};

// Why the check cannot run, as far as that is known before anything is compiled.
std::optional<Skip> unmet_need(const Needs& needs, const Platform& platform);

// Gives `program` the #include lines of these headers, and the options that find their files.
void add_includes(const std::vector<const Header*>& headers, const Platform& platform,
                  Program& program);
// The same for the headers of `needs` that the compiler does not have built in.
void add_includes(const Needs& needs, const Platform& platform, Program& program);

// A program that builds whatever a CompilerTest's answer, and has that answer in its code object.
struct FeatureProbe {
  Program program;
  Skip if_absent;
  std::string symbol_if_absent;

  bool finds_absent(std::string_view code_object) const {
    return code_object.find(symbol_if_absent) != std::string_view::npos;
  }
};

std::vector<FeatureProbe> feature_probes(const Needs& needs, const Platform& platform);

// Why a program cannot include `header` from the set under test, if it cannot.
std::optional<Skip> why_not_includable(const Header& header, const Platform& platform);
std::string include_line(const Header& header, const Platform& platform);
// "hip/hip_fp16.h", or on NVIDIA "cuda_fp16.h". It is empty if CUDA has no counterpart.
std::string file_of(const Header& header, Vendor vendor);
// Adds the options with which the compiler finds the header, if it lies in an include folder.
void add_include_options(const Header& header, const Platform& platform,
                         std::vector<std::string>& options);

// The reference headers, or a copy of them. The compiler's built-in header is then absent.
bool uses_reference_headers(const Platform& platform);

}  // namespace hipconform
