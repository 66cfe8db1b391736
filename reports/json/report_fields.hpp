#pragma once

// The JSON form of the result model, stated once for writing and for reading. An optional field is
// left out while it has its default value; a derived one is computed from the others. Signed
// reports must stay readable, so a new field is always optional. Keep reports/schema/ in step.

#include <array>

#include "reports/json/report_json.hpp"
#include "reports/model/counts.hpp"
#include "reports/model/report.hpp"
#include "reports/model/units.hpp"

namespace hipconform {

constexpr auto values_of(Status) { return all_statuses; }
constexpr auto values_of(SkipKind) { return all_skip_kinds; }
constexpr auto values_of(TargetKind) { return std::array{TargetKind::gpu, TargetKind::emulator}; }
constexpr auto values_of(Depth) { return std::array{Depth::quick, Depth::exhaustive, Depth::full}; }
constexpr auto values_of(Profile) { return std::array{Profile::portable, Profile::hip}; }

void fields(auto& io, Rule& rule) {
  io.required("text", rule.text);
  io.required("basis", rule.basis);
}

void fields(auto& io, Example& example) {
  io.required("inputs", example.inputs);
  io.required("expected", example.expected);
  io.required("actual", example.actual);
  io.optional("class", example.mismatch_class);
  io.optional("text", example.text);
  io.optional("rank", example.rank);
  io.optional("expression", example.expression);
}

void fields(auto& io, WorstError& worst) {
  io.required("ulps", worst.ulps);
  io.required("example", worst.example);
}

void fields(auto& io, BoundResult& bound) {
  io.required("text", bound.text);
  io.required("source", bound.source);
  io.required("metric", bound.metric);
  io.optional("limit", bound.limit);
  io.required("results", bound.results);
  io.required("worst", bound.worst);
}

void fields(auto& io, ErrorByBinade& errors) {
  io.required("exponent_bias", errors.exponent_bias);
  io.required("first", errors.first);
  io.required("ulps", errors.ulps);
}

void fields(auto& io, Accuracy& accuracy) {
  io.required("bound_ulps", accuracy.bound_ulps);
  io.required("results_off_by", accuracy.results_off_by);
  io.optional("bounds", accuracy.bounds);
  io.optional("by_binade", accuracy.by_binade);
  io.optional("outside_cuda_bound", accuracy.outside_cuda_bound);
}

void fields(auto& io, FailureMap& map) {
  io.required("y_axis", map.y_axis);
  io.required("x_axis", map.x_axis);
  io.required("cells", map.cells);
}

void fields(auto& io, LitmusRun& run) {
  io.required("name", run.name);
  io.required("forbidden", run.forbidden);
  io.required("outcomes", run.outcomes);
  io.required("twin_outcomes", run.control_outcomes);
  io.required("confidence", run.confidence);
}

void fields(auto& io, PlainCall& call) {
  io.required("check", call.check);
  io.required("mismatches", call.mismatches);
  io.required("example", call.example);
}

void fields(auto& io, FaultyUnit& unit) {
  io.required("id", unit.id);
  io.required("mismatches", unit.mismatches);
  io.optional("at_least", unit.at_least);
  io.required("intermittent", unit.intermittent);
  io.required("simd", unit.simd);
  io.required("lane", unit.lane);
  io.optional("differing_bits", unit.differing_bits);
  io.required("retests", unit.retests);
  io.required("retests_wrong", unit.retests_wrong);
  io.optional("example", unit.example);
}

void fields(auto& io, UnitResults& units) {
  io.required("tested", units.tested);
  io.required("faulty", units.faulty);
  io.required("rounds", units.rounds);
  io.optional("agreement_only", units.agreement_only);
}

void fields(auto& io, ScreeningCoverage& coverage) {
  io.required("rounds", coverage.rounds);
  io.required("lane_share", coverage.lane_share);
  io.required("simd_share", coverage.simd_share);
}

void fields(auto& io, Slice& slice) {
  io.required("index", slice.index);
  io.required("count", slice.count);
}

void fields(auto& io, CheckResult& check) {
  io.required("id", check.id);
  io.required("status", check.status);
  io.optional("reason", check.reason);
  io.optional("skip_kind", check.skip_kind);
  io.required("covers", check.covers);
  io.optional("rule", check.rule);
  io.required("planned", check.planned);
  io.required("compared", check.compared);
  io.required("mismatches", check.mismatches);
  io.optional("within_slack", check.within_slack);
  io.optional("mismatch_digest", check.mismatch_digest);
  io.required("exhaustive", check.exhaustive);
  io.optional("approximate", check.approximate);
  io.optional("intermittent", check.intermittent);
  io.optional("classes", check.classes);
  io.required("examples", check.examples);
  io.optional("known_issues", check.known_issues);
  io.optional("worst_error", check.worst_error);
  io.optional("accuracy", check.accuracy);
  if (check.accuracy) {
    io.derived("not_correctly_rounded", [&] { return not_correctly_rounded(*check.accuracy); });
  }
  io.optional("failure_map", check.failure_map);
  io.optional("litmus", check.litmus);
  io.optional("plain_call", check.plain_call);
  io.optional("units", check.units);
  io.optional("notes", check.notes);
  io.optional("files", check.files);
  io.optional("slice", check.slice);
  io.optional("seconds", check.seconds);
}

void fields(auto& io, TargetIdentity& target) {
  io.required("kind", target.kind);
  io.required("arch", target.arch);
  io.required("device_name", target.device_name);
  io.required("pci_address", target.pci_address);
  io.required("driver", target.driver);
  io.required("runtime", target.runtime);
  io.required("fallback", target.fallback);
  io.optional("uuid", target.uuid);
  io.optional("units", target.units);
  io.optional("wave_size", target.wave_size);
}

void fields(auto& io, ToolchainIdentity& toolchain) {
  io.required("name", toolchain.name);
  io.required("version", toolchain.version);
  io.required("compiler", toolchain.compiler);
  io.required("path", toolchain.path);
  io.required("sha256", toolchain.sha256);
  io.optional("offline_compiler", toolchain.offline_compiler);
}

void fields(auto& io, RuntimeBuild& build) {
  io.required("name", build.name);
  io.required("git_hash", build.git_hash);
  io.required("id", build.id);
}

void fields(auto& io, HeaderIdentity& header) {
  io.required("name", header.name);
  io.required("copy", header.copy);
  io.required("sha256", header.sha256);
}

void fields(auto& io, Environment& environment) {
  io.required("target", environment.target);
  io.required("toolchain", environment.toolchain);
  io.required("header_set", environment.header_set);
  io.required("headers", environment.headers);
  io.required("compile_options", environment.compile_options);
  io.required("variables", environment.variables);
  io.optional("host_name", environment.host_name);
  io.required("host_cpu", environment.host_cpu);
  io.optional("runtime_build", environment.runtime_build);
  io.optional("libraries", environment.libraries);
  io.optional("files", environment.files);
  io.optional("fingerprint", environment.fingerprint);
}

void fields(auto& io, RunSettings& settings) {
  io.required("depth", settings.depth);
  io.required("profile", settings.profile);
  io.required("seed", settings.seed);
  io.required("filters", settings.filters);
  io.optional("excludes", settings.excludes);
  io.required("options", settings.options);
  io.required("readback", settings.readback);
  io.required("caches", settings.caches);
  io.optional("compile_only", settings.compile_only);
  io.required("shard", settings.shard);
  io.required("selection_sha256", settings.selection_sha256);
  io.required("selected", settings.selected);
  io.optional("screen", settings.screen);
  io.optional("duration_seconds", settings.duration_seconds);
  io.optional("relaxations", settings.relaxations);
  io.optional("user_files", settings.user_files);
}

void fields(auto& io, Report& report) {
  io.derived("schema_version", [] { return report_schema_version; });
  io.required("tool_version", report.tool_version);
  io.required("tool_build", report.tool_build);
  io.required("started", report.started);
  io.required("interrupted", report.interrupted);
  io.derived("counts", [&] { return counts_by_status(report); });
  io.required("environment", report.environment);
  io.required("settings", report.settings);
  if (report.settings.screen) io.derived("screening", [&] { return screening_coverage(report); });
  io.required("seconds", report.seconds);
  io.required("checks", report.checks);
}

}  // namespace hipconform
