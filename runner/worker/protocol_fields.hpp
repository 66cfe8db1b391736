#pragma once

// The fields of each message, stated once for writing and for reading. The parts that a report also
// holds keep the description that they have there.

#include "reports/json/report_fields.hpp"
#include "runner/worker/protocol.hpp"

namespace hipconform {

void fields(auto& io, Toolchain& toolchain) {
  io.required("vendor", toolchain.vendor);
  io.required("root", toolchain.root);
  io.required("compiler", toolchain.compiler);
  io.required("builtins", toolchain.builtins);
  io.required("comgr", toolchain.comgr);
  io.required("runtime", toolchain.runtime);
  io.required("include", toolchain.include);
  io.required("offline_compiler", toolchain.offline_compiler);
}

void fields(auto& io, Platform& platform) {
  io.required("vendor", platform.vendor);
  io.required("processor", platform.processor);
  io.required("wave_size", platform.wave_size);
  io.required("compute_units", platform.compute_units);
  io.required("environment", platform.environment);
  io.required("settings", platform.settings);
  io.required("claimed_wave_size", platform.claimed_wave_size);
  io.required("max_grid", platform.max_grid);
  io.required("has_host_atomics", platform.has_host_atomics);
}

void fields(auto& io, ChecksFile& file) {
  io.required("path", file.path);
  io.required("text", file.text);
  io.required("source_path", file.source_path);
  io.required("source", file.source);
}

void fields(auto& io, WorkerConfig& config) {
  io.required("toolchain", config.toolchain);
  io.required("platform", config.platform);
  io.required("device_index", config.device_index);
  io.required("threads", config.threads);
  io.required("cache_folder", config.cache_folder);
  io.required("checks_files", config.checks_files);
}

void fields(auto& io, NamedHeader& header) {
  io.required("name", header.name);
  io.required("text", header.text);
}

void fields(auto& io, CompileJob& job) {
  io.required("source", job.source);
  io.required("options", job.options);
  io.required("headers", job.headers);
  io.required("linked_unit", job.linked_unit);
}

void fields(auto& io, BuildOutcome& outcome) {
  io.required("kind", outcome.kind);
  io.required("log", outcome.log);
  io.required("code_object", outcome.code_object);
}

void fields(auto& io, GpuInfo& gpu) {
  io.required("index", gpu.index);
  io.required("identity", gpu.identity);
  io.required("compute_units", gpu.compute_units);
  io.required("integrated", gpu.integrated);
  io.required("wave_size", gpu.wave_size);
  io.required("max_grid", gpu.max_grid);
  io.required("has_host_atomics", gpu.has_host_atomics);
}

void fields(auto& io, ListDevices& request) {
  io.required("vendor", request.vendor);
  io.required("runtime", request.runtime);
}

void fields(auto& io, Identify& request) { io.required("toolchain", request.toolchain); }

void fields(auto& io, Compile& request) {
  io.required("toolchain", request.toolchain);
  io.required("job", request.job);
}

void fields(auto& io, Disassemble& request) {
  io.required("toolchain", request.toolchain);
  io.required("arch", request.arch);
  io.required("code_object", request.code_object);
  io.required("kernel", request.kernel);
}

void fields(auto& io, SourceLine& line) {
  io.required("function", line.function);
  io.required("file", line.file);
  io.required("number", line.number);
}

void fields(auto& io, ListedInstruction& instruction) {
  io.required("text", instruction.text);
  io.required("lines", instruction.lines);
}

void fields(auto& io, Disassembled& reply) { io.required("instructions", reply.instructions); }

void fields(auto& io, OpenDevice& request) { io.required("config", request.config); }

void fields(auto& io, RunCanary& request) { io.required("code_object", request.code_object); }

void fields(auto& io, Execute& request) {
  io.required("id", request.id);
  io.required("slice", request.slice);
  io.required("programs", request.programs);
  io.optional("screening_round", request.screening_round);
}

void fields(auto& io, ProgramsBuilt& request) { io.required("programs", request.programs); }

// The supervisor adds what the check needs.
void fields(auto& io, Program& program) {
  io.required("common", program.common);
  io.required("own", program.own);
  io.required("options", program.options);
}

void fields(auto& io, ProgramsWanted& reply) { io.required("programs", reply.programs); }

void fields(auto& io, Failure& reply) { io.required("cause", reply.cause); }

void fields(auto& io, Heartbeat& reply) { io.required("share_done", reply.share_done); }

void fields(auto& io, DeviceList& reply) { io.required("gpus", reply.gpus); }

void fields(auto& io, ToolchainInfo& reply) {
  io.required("environment", reply.environment);
  io.required("libraries", reply.libraries);
  io.required("processors", reply.processors);
}

void fields(auto& io, BuiltProgram& reply) {
  io.required("built", reply.built);
  io.required("log", reply.log);
  io.required("code_object", reply.code_object);
}

void fields(auto& io, Compiled& reply) {
  io.required("program", reply.program);
  io.required("files_read", reply.files_read);
  io.required("crashed", reply.crashed);
}

void fields(auto&, DeviceOpened&) {}

void fields(auto& io, CanaryPassed& reply) {
  io.required("compiler", reply.compiler);
  io.required("libraries", reply.libraries);
}

void fields(auto& io, Executed& reply) {
  io.required("result", reply.result);
  io.required("damaged_cache_entries", reply.damaged_cache_entries);
  io.required("seconds", reply.seconds);
  io.required("units", reply.units);
  io.required("left_process_fresh", reply.left_process_fresh);
}

}  // namespace hipconform
