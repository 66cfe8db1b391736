// Puts the frame of program.hip.in around a reproduction.
#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/prelude_files.hpp"
#include "embedded/repro_files.hpp"
#include "runner/repro/repro.hpp"

namespace hipconform {
namespace {

using Strings = std::vector<std::string>;

TextTemplate frame() { return TextTemplate(embedded_text(repro_files(), "program.hip.in")); }

// A backslash at the end of a line would carry the comment on to the next.
std::string comment(const std::string& text) {
  Strings lines = wrapped_lines(clipped(text, 2000), 97);
  for (std::string& line : lines)
    line = fmt::format("// {}{}", line, line.ends_with('\\') ? "." : "");
  return joined(lines, "\n");
}

std::string raw_string(const std::string& text) {
  const std::string mark =
      text.find(")hip\"") == std::string::npos ? "hip" : sha256(text).substr(0, 16);
  return fmt::format("R\"{0}(\n{1}){0}\"", mark, text);
}

std::string device_source(const Program& program, const Platform& platform) {
  if (program.bare) return program.common + program.own;
  if (platform.vendor != Vendor::amd)
    throw InputError("for an NVIDIA GPU, repro can show only functions from values to a value");
  return program.includes + std::string(embedded_text(prelude_files(), "prelude/amd.hip")) +
         program.common + program.own;
}

// ---- With hipcc

// The check's own macros go into the source, so that the plain command builds it.
std::string whole_source(const Check& check, const Program& program, const Platform& platform) {
  std::string source;
  for (const std::string& option : program.options) {
    if (!option.starts_with("-D")) continue;
    const std::size_t equals = std::min(option.find('='), option.size());
    source += fmt::format("#define {} {}\n", option.substr(2, equals - 2),
                          equals < option.size() ? option.substr(equals + 1) : "1");
  }
  std::vector<const Header*> headers = check.needs.headers;
  if (!program.bare) headers.push_back(&header::hip_fp16);
  source += "#include <hip/hip_runtime.h>\n";
  for (const Header* header : headers) {
    const std::string line = include_line(*header, {});
    if (header->built_in && header->not_for_hiprtc.empty() &&
        (source + program.includes).find(line) == std::string::npos)
      source += line;
  }
  return source + device_source(program, platform);
}

std::string command_options(const Program& program, const Platform& platform) {
  std::string text;
  for (const std::string& option : platform.settings.options) text += " " + as_shell_word(option);
  for (const std::string& option : program.options) {
    // hipcc finds HIP's headers by itself.
    if (!option.starts_with("-D") && (program.has_users_code || !option.starts_with("-I")))
      text += " " + as_shell_word(option);
  }
  return text;
}

std::string only_compiled(const Check& check, const Reproduction& reproduction,
                          const Platform& platform) {
  const bool is_read = reproduction.kind == Reproduction::Kind::is_read;
  const bool is_single = reproduction.programs.size() == 1;
  Strings commands;
  std::string sources;
  for (const Program& program : reproduction.programs) {
    const std::size_t number = commands.size() + 1;
    commands.push_back(fmt::format(
        "//     hipcc -std=c++17 --offload-arch={}{}{} {}", platform.processor,
        command_options(program, platform), is_single ? "" : fmt::format(" -DPROGRAM={}", number),
        is_read ? "--cuda-device-only -S repro.hip -o -" : "-c repro.hip"));
    const std::string source = whole_source(check, program, platform);
    sources += is_single ? source : fmt::format("#if PROGRAM == {}\n{}\n#endif\n", number, source);
  }
  commands.emplace_back(is_read ? "//\n// The fence's instructions lie between the two s_sleep."
                                : "//\n// Each command should succeed.");
  return frame().section("compiles with hipcc",
                         {{"COMMANDS", joined(commands, "\n")}, {"SOURCES", sources}});
}

std::string with_hipcc(const Check& check, const Reproduction& reproduction,
                       const Platform& platform) {
  if (reproduction.kind != Reproduction::Kind::runs)
    return only_compiled(check, reproduction, platform);
  const Program& program = reproduction.programs.front();
  const bool has_arch = platform.vendor == Vendor::amd && !platform.environment.target.arch.empty();
  return frame().section("with hipcc",
                         {{"OPTIONS", (has_arch ? " --offload-arch=" + platform.processor : "") +
                                          command_options(program, platform)},
                          {"SOURCE", whole_source(check, program, platform)},
                          {"HELPERS", frame().section("helpers")},
                          {"HOST", reproduction.host}});
}

// ---- With hipRTC

std::string option_list(Strings options, const Program& program, const Platform& platform) {
  options.emplace_back("-std=c++17");
  for (const Strings* more : {&platform.settings.options, &program.options})
    options.insert(options.end(), more->begin(), more->end());
  const auto is_folder = [](const std::string& option) { return option.starts_with("-I"); };
  if (!program.includes.empty() && std::ranges::none_of(options, is_folder))
    options.emplace_back("-I/opt/rocm/include");
  std::ranges::transform(options, options.begin(), string_literal);
  return joined(options, ", ");
}

std::string with_hiprtc(const Reproduction& reproduction, const Platform& platform) {
  std::string rest;
  if (reproduction.kind == Reproduction::Kind::builds) {
    for (const Program& program : reproduction.programs) {
      rest += fmt::format("  build({}, {{{}}});\n", raw_string(device_source(program, platform)),
                          option_list({"--offload-arch=" + platform.processor}, program, platform));
    }
    rest = frame().section("builds with hiprtc", {{"BUILDS", rest}});
  } else {
    const Program& program = reproduction.programs.front();
    const std::string& layout = reproduction.layout;
    rest = frame().section(
        "launch with hiprtc",
        {{"SOURCE", raw_string(device_source(program, platform))},
         {"OPTIONS", option_list({}, program, platform)},
         {"LAYOUT", layout.empty() ? "" : frame().section("layout", {{"LAYOUT", layout}})},
         {"HOST", reproduction.host}});
  }
  return frame().section("with hiprtc", {{"HELPERS", frame().section("helpers")}, {"REST", rest}});
}

}  // namespace

std::string stand_alone_program(const Check& check, const Reproduction& reproduction,
                                const Platform& platform, const std::string& remark) {
  std::string text =
      comment(fmt::format("Rule: {}. Basis: {}.", check.rule.text, check.rule.basis));
  if (!remark.empty()) text += "\n//\n" + comment(remark);
  if (reproduction.kind == Reproduction::Kind::runs &&
      platform.environment.target.kind == TargetKind::emulator &&
      !platform.environment.target.arch.empty()) {
    text += "\n//\n" + comment(
                           "That run was on the emulator. This program needs a GPU, or "
                           "scripts/virtual-gpu from hip-conform's source.");
  }
  const bool uses_hipcc =
      platform.builds_offline() || reproduction.kind == Reproduction::Kind::is_read;
  return frame().head({{"ID", check.id},
                       {"COMMENT", text},
                       {"BODY", uses_hipcc ? with_hipcc(check, reproduction, platform)
                                           : with_hiprtc(reproduction, platform)}});
}

}  // namespace hipconform
