#include "tests/reports/samples.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "reports/compare/identity.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/ids.hpp"
#include "tests/support/must_pass_results.hpp"
#include "tests/support/product.hpp"

namespace hipconform::samples {

const std::string hostile =
    "\"'></code></title></textarea><script>document.title='ran'</script><img src=x> &amp; ]]> "
    "<!-- **bold** `tick` | [link](x) www.example.invalid a@example.invalid\n# head\r\x1b[2J\x07 "
    "\xc2\x9b \xe2\x80\xae\xe2\x80\xac \xff\xc0";

CheckResult passing(const std::string& id) { return failing(id, {}); }

CheckResult failing(const std::string& id, const ClassCounts& classes) {
  const std::string name = id.substr(id.find('/') + 1);
  CheckResult check{.id = id,
                    .covers = {name},
                    .rule = {"rounds to nearest", "IEEE 754"},
                    .planned = 65536,
                    .compared = 65536,
                    .exhaustive = true,
                    .classes = classes};
  for (const auto& [kind, count] : classes) {
    check.mismatches += count;
    offer_example(check, {{"0x3e00"}, "0x0002", "0x0001", kind, name + "(1.5) = 1, expected 2"});
  }
  conclude(check);
  return check;
}

CheckResult sampled(CheckResult check) {
  check.exhaustive = false;
  return check;
}

CheckResult ended(const std::string& id, Status status, const std::string& reason) {
  return {
      .id = id,
      .status = status,
      .reason = reason,
      .skip_kind = status == Status::skip ? std::optional(SkipKind::unsupported) : std::nullopt};
}

Report report_of(std::vector<CheckResult> checks) {
  Report report{.tool_version = "0.1.0", .tool_build = "1234", .started = "2026-01-02T03:04:05Z"};
  report.environment = {
      .target = {TargetKind::gpu, "gfx1100", "Made-up GPU", "0000:03:00.0", "6.8", "6.3"},
      .toolchain = {"rocm", "6.3.42134", "clang 18", "/opt/rocm", std::string(64, 'a')},
      .header_set = "vendor",
      .fingerprint = std::string(64, 'f')};
  report.settings = {.depth = Depth::exhaustive, .caches = false, .selected = checks.size()};
  report.seconds = {{"total", 1.5}};
  report.checks = std::move(checks);
  return report;
}

Report complete_report() {
  const MustPassList& list = newest_must_pass_list();
  std::vector<CheckResult> checks;
  checks.reserve(list.checks.size());
  for (const MustPassCheck& row : list.checks) checks.push_back(testing::pass_for(row));
  Report report = report_of(checks);
  report.settings.selection_sha256 = selection_sha256(list.ids());
  report.environment.headers = {{"hiprtc_runtime.h", "built-in", std::string(64, 'b')}};
  report.environment.compile_options = {"--offload-arch=gfx1100", "-std=c++17"};
  report.environment.fingerprint = fingerprint_of(report.environment);
  return report;
}

CheckResult& check_in(Report& report, const std::string& id) {
  return *std::ranges::find(report.checks, id, &CheckResult::id);
}

Report rich_report(const std::string& text) {
  CheckResult wrong = failing("fp16/__hadd" + text, {{"tie", 1000}, {"kind " + text, 24}});
  wrong.rule = {"rule " + text, "basis " + text};
  wrong.covers.push_back(text);
  wrong.examples.front().text = text;
  wrong.examples.front().rank = ~std::uint64_t{0};
  wrong.failure_map = {"y " + text, "x " + text, {{0, 1000}, {33, 23}, {1023, 1}}};
  wrong.notes = {"note " + text};
  wrong.within_slack = 1;
  wrong.mismatch_digest = mismatch_digest_modulus - 1;
  wrong.files = {{"/a/b.h", std::string(64, 'c')}};
  wrong.approximate = wrong.intermittent = true;
  wrong.seconds = 0.1;
  wrong.units = {2, {{7, 3, true, true, wrong.examples.front(), 1, 5, "0x0104", 16, 2}}, 9, true};
  CheckResult sine = passing("fp16/hsin");
  sine.worst_error = {0.7071067811865476, wrong.examples.front()};
  sine.accuracy = {
      2,
      {40, 2},
      {{"2 steps " + text, text, "steps", 2, 90, 2}, {"any result", "", "none", {}, 10, 1e9}},
      ErrorByBinade{15, 14, {0.5, 0, 0.71}},
      3};
  sine.plain_call = {"fp16/" + text, 3, text};
  CheckResult fence = passing("fence/message_passing");
  fence.litmus = {{"mp " + text, {text}, {{"r0=1 r1=1", 9000}}, {{text, 31}}, 0.999}};
  fence.slice = {2, 3};

  Report report = report_of({wrong, sine, fence, ended("warp/broken", Status::error, "log " + text),
                             ended("interop/gl", Status::skip, "no display " + text),
                             ended("fence/quiet", Status::inconclusive, "control " + text)});
  Environment& environment = report.environment;
  environment.target.device_name = environment.toolchain.compiler = environment.host_cpu = text;
  environment.headers = {{"hip_fp16.h", text, std::string(64, 'b')}};
  environment.compile_options = report.settings.options = report.settings.filters = {text};
  environment.runtime_build = {text, text, 7};
  environment.libraries = environment.files = wrong.files;
  environment.variables = {{"CPATH", text}};
  environment.host_name = environment.target.uuid = text;
  environment.target.units = {0, 7};
  environment.target.wave_size = 32;
  report.settings.shard = {2, 4};
  return report;
}

std::string mangled(std::string text, std::mt19937_64& random) {
  const std::vector<std::string> splinters{"\"",    "{",    "]",  ",",  ":",   "-1",
                                           "1e999", "null", "[]", "{}", "0.5", "\\ud800",
                                           "//",    "/*",   "\n", "9"};
  for (auto edits = 1 + random() % 2; edits > 0 && !text.empty(); --edits) {
    const std::size_t at = random() % text.size();
    switch (random() % 5) {
      case 0: text.erase(at, 1 + random() % 12); break;
      case 1: text.insert(at, text.substr(random() % text.size(), random() % 30)); break;
      case 2: text.insert(at, splinters[random() % splinters.size()]); break;
      case 3: text[at] = static_cast<char>(random()); break;
      default: text[at] = static_cast<char>(text[at] ^ 1);
    }
  }
  return text;
}

std::string refusal_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

ToolRun run_tool(const std::vector<std::string>& words) {
  const testing::Outcome outcome = testing::Sandbox().run_program(words);
  return {outcome.status, outcome.out + outcome.err};
}

ToolRun validate_against_schema(const std::vector<std::string>& reports) {
  // Debian's own Python: another one on PATH need not see python3-jsonschema.
  std::vector<std::string> words{"/usr/bin/python3",
                                 HIP_CONFORM_SOURCE_DIR "/tests/reports/validate_schema.py",
                                 HIP_CONFORM_SOURCE_DIR "/reports/schema/report.schema.json"};
  words.insert(words.end(), reports.begin(), reports.end());
  return run_tool(words);
}

std::mt19937_64 seeded(std::uint64_t seed) { return std::mt19937_64(seed); }

}  // namespace hipconform::samples
