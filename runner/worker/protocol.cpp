#include "runner/worker/protocol.hpp"

#include "reports/json/report_json.hpp"

namespace hipconform {
namespace {

// These travel in a report, which already knows how to carry them.
std::string as_text(const Environment& environment, const RunSettings& settings = {}) {
  return to_json_line(Report{.environment = environment, .settings = settings});
}

}  // namespace

void put(Message& message, const Toolchain& toolchain) {
  message.add(toolchain.vendor).add(toolchain.root.string());
}

Toolchain take_toolchain(Message& message) {
  const auto vendor = message.number<Vendor>();
  return *find_toolchain(vendor, message.text());
}

void put(Message& message, const ToolchainFacts& facts) {
  message.add(as_text(facts.environment)).add(facts.fingerprint).add(facts.processors);
}

ToolchainFacts take_toolchain_facts(Message& message) {
  return {parse_report(message.text()).environment, message.text(), message.list()};
}

void put(Message& message, const GpuInfo& gpu) {
  message.add(gpu.index).add(as_text({.target = gpu.identity}));
  message.add(gpu.compute_units).add(gpu.integrated).add(gpu.wave_size);
}

GpuInfo take_gpu(Message& message) {
  return {message.number<int>(), parse_report(message.text()).environment.target,
          message.number<unsigned>(), message.number<bool>(), message.number<unsigned>()};
}

void put(Message& message, const CompileJob& job) {
  message.add(job.source).add(job.linked_unit).add(job.options).add(job.headers.size());
  for (const NamedHeader& header : job.headers) message.add(header.name).add(header.text);
}

CompileJob take_compile_job(Message& message) {
  CompileJob job{.source = message.text()};
  job.linked_unit = message.text();
  job.options = message.list();
  job.headers.resize(message.number<std::size_t>());
  for (NamedHeader& header : job.headers) header = {message.text(), message.text()};
  return job;
}

void put(Message& message, const BuildOutcome& outcome) {
  message.add(outcome.kind).add(outcome.log).add(outcome.code_object.string());
}

BuildOutcome take_build_outcome(Message& message) {
  return {message.number<BuildOutcome::Kind>(), message.text(), message.text()};
}

void put(Message& message, const Assignment& assignment) {
  const Platform& platform = assignment.platform;
  put(message, assignment.toolchain);
  message.add(as_text(platform.environment, platform.settings));
  message.add(platform.processor)
      .add(platform.wave_size)
      .add(platform.compute_units)
      .add(platform.claimed_wave_size);
  message.add(assignment.device_index)
      .add(assignment.threads)
      .add(assignment.cache_folder.string());
}

Assignment take_assignment(Message& message) {
  const Toolchain toolchain = take_toolchain(message);
  const Report carrier = parse_report(message.text());
  return {toolchain,
          {toolchain.vendor, message.text(), message.number<unsigned>(), message.number<unsigned>(),
           carrier.environment, carrier.settings, message.number<unsigned>()},
          message.number<int>(),
          message.number<unsigned>(),
          message.text()};
}

}  // namespace hipconform
