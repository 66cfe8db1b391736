#include "runner/toolchain/flags.hpp"

#include <fnmatch.h>
#include <wordexp.h>

#include <algorithm>
#include <regex>

#include "base/errors.hpp"
#include "base/relaxation.hpp"
#include "base/text.hpp"

namespace hipconform {
namespace {

using enum Relaxation;

struct Effect {
  // Patterns without their leading dashes, since NVRTC takes either one or two.
  std::string_view flags;
  Relaxations withdrawn;
  Relaxations restored;
};

const auto effects = std::to_array<Effect>({
    {"ffast-math Ofast ffp-model=fast ffp-model=aggressive",
     {finite_math, no_signed_zeros, approximate_math}},
    {"fno-fast-math", {}, {finite_math, no_signed_zeros, approximate_math}},
    {"funsafe-math-optimizations", {no_signed_zeros, approximate_math}},
    {"fassociative-math freciprocal-math fapprox-func fgpu-approx-transcendentals "
     "fcuda-approx-transcendentals",
     {approximate_math}},
    {"ffp-contract=fast", {contraction}},
    {"ffp-contract=o* ffp-contract=fast-honor-pragmas", {}, {contraction}},
    {"ffinite-math-only fno-honor-nans fno-honor-infinities", {finite_math}},
    {"fno-finite-math-only", {}, {finite_math}},
    {"fno-signed-zeros", {no_signed_zeros}},
    {"fsigned-zeros", {}, {no_signed_zeros}},
    {"fgpu-flush-denormals-to-zero fcuda-flush-denormals-to-zero ftz=true", {flush_to_zero}},
    {"fno-gpu-flush-denormals-to-zero fno-cuda-flush-denormals-to-zero ftz=false",
     {},
     {flush_to_zero}},
    {"fdenormal-fp-math=p*", {flush_to_zero, flush_all_to_zero}},
    {"fno-hip-fp32-correctly-rounded-divide-sqrt prec-div=false prec-sqrt=false",
     {inexact_division}},
    {"fhip-fp32-correctly-rounded-divide-sqrt", {}, {inexact_division}},
    {"munsafe-fp-atomics fatomic-ignore-denormal-mode", {unsafe_atomics}},
    {"mno-unsafe-fp-atomics", {}, {unsafe_atomics}},
    {"use_fast_math", {flush_to_zero, inexact_division, approximate_math}},
});

bool matches_any(std::string_view patterns, const std::string& text) {
  return std::ranges::any_of(split(patterns, " "), [&](std::string_view pattern) {
    return ::fnmatch(std::string(pattern).c_str(), text.c_str(), 0) == 0;
  });
}

// A flag may have spaces in it, as -DNAME=two words and -DF(a, b)=a -b do.
bool is_one_flag(const std::string& text) {
  static const std::regex macro_with_parameters(R"(^-D\w+\()");
  static const std::regex several(
      R"(^$|\s$|(^\s*['"]|\s['"]?)-[-A-Za-z]|^-(include|isystem|mllvm|Xclang|[DIUx])\s)");
  // In -DX=1 -y, what follows the space looks like no flag, and so belongs to the macro.
  static const std::regex macro_and_flag(
      R"(\s['"]?-([-DILUWXfmi]\S|[Ocgox]\w*\b|std=|M[DFMPQT]\b))");
  if (std::regex_search(text, macro_with_parameters)) return true;
  if (text.starts_with("-D") && text.find('=') < text.find(' ') && !text.ends_with('\n'))
    return !std::regex_search(text, macro_and_flag);
  return !std::regex_search(text, several);
}

}  // namespace

std::vector<std::string> flags_in(std::string text) {
  if (is_one_flag(text)) return {text};
  for (std::size_t at = 0; (at = text.find_first_of("\r\n")) != std::string::npos;) {
    text[at] = ' ';
    if (at > 0 && text[at - 1] == '\\') text[at - 1] = ' ';
  }
  wordexp_t words{};
  if (::wordexp(text.c_str(), &words, WRDE_NOCMD) != 0) {
    throw InputError("the flags \"" + clipped(text, 200) +
                     "\" have an open quote, a command, or one of ( ) < > | & ; outside quotes");
  }
  const std::vector<std::string> all(words.we_wordv, words.we_wordv + words.we_wordc);
  ::wordfree(&words);

  std::vector<std::string> flags;
  for (std::size_t k = 0; k < all.size(); ++k) {
    if (matches_any("-o -x -MF -MT -MQ -arch -gencode", all[k])) {
      ++k;  // Its value goes with it.
    } else if (!matches_any("-c -xhip -MD -MMD -MP --offload-arch=* --amdgpu-target=* -arch=* "
                            "--gpu-architecture=* -gencode=* --generate-code=*",
                            all[k])) {
      flags.push_back(all[k]);
    }
  }
  return flags;
}

std::map<std::string, std::string> relaxations_by(const std::vector<std::string>& flags) {
  std::map<std::string, std::string> relaxations;
  for (const std::string& flag : flags) {
    const std::string bare = flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
    for (const Effect& effect : effects) {
      if (!matches_any(effect.flags, bare)) continue;
      for (const RelaxationInfo& info : all_relaxations) {
        if (effect.withdrawn.has(info.relaxation)) relaxations[std::string(info.name)] = flag;
        if (effect.restored.has(info.relaxation)) relaxations.erase(std::string(info.name));
      }
    }
  }
  if (const std::vector<std::string> macros = opt_out_macros_in(flags); !macros.empty())
    relaxations[std::string(info_of(removed_declarations).name)] = joined(macros, " and ");
  return relaxations;
}

std::vector<std::string> opt_out_macros_in(const std::vector<std::string>& flags) {
  std::vector<std::string> macros;
  for (std::size_t k = 0; k < flags.size(); ++k) {
    const bool defines = flags[k].starts_with("-D");
    if (!defines && !flags[k].starts_with("-U")) continue;
    std::string macro =
        flags[k].size() == 2 && k + 1 < flags.size() ? flags[++k] : flags[k].substr(2);
    macro.erase(std::min(macro.find('='), macro.size()));
    std::erase(macros, macro);
    if (defines && matches_any("__HIP_NO_HALF* HIP_NO_HALF __HIP_NO_BFLOAT16* __CUDA_NO_HALF* "
                               "CUDA_NO_HALF __CUDA_NO_BFLOAT16*",
                               macro)) {
      macros.push_back(macro);
    }
  }
  return macros;
}

}  // namespace hipconform
