
#include <fmt/core.h>

#include <algorithm>

#include "reports/io/embedded.hpp"
#include "suites/check/suites.hpp"
#include "suites/interop/sharing.hpp"
#include "suites/procedure/host_program.hpp"
#include "suites/procedure/source.hpp"

namespace hipconform {

std::span<const EmbeddedFile> interop_files();

namespace interop {
namespace {

constexpr auto device_list_values = std::to_array<Printed>({
    {"hipGLDeviceListAll", all_devices},
    {"hipGLDeviceListCurrentFrame", current_frame},
    {"hipGLDeviceListNextFrame", next_frame},
    {"sizeof(hipGLDeviceList)", sizeof(int)},
});

CheckResult judge_device_list(Session& session) {
  HostProgram program(session.platform());
  std::vector<std::string> options;
  const auto include_if_there = [&](std::string_view header, const char* option) {
    if (program.has_header(header)) options.emplace_back(option);
  };
  if (session.platform().vendor == Vendor::nvidia) {
    include_if_there("cudaGL.h", "-DHC_CUDA_HEADER");
    program.supply_header("GL/gl.h", "using GLuint = unsigned;\nusing GLenum = unsigned;\n");
  } else {
    include_if_there("hip/hip_runtime_api.h", "-DHC_RUNTIME_API_HEADER");
    if (!options.empty() || program.has_reference_headers()) {
      include_if_there("hip/hip_gl_interop.h", "-DHC_GL_INTEROP_HEADER");
    }
  }
  if (options.empty()) {
    return unjudged(Status::skip,
                    "it is declared for host code, and the toolchain under test has "
                    "no host headers in its include folder");
  }
  const auto compiler = find_program({"c++", "g++", "clang++"});
  if (!compiler) return unjudged(Status::skip, "it needs a C++ compiler on PATH");

  options.emplace_back("-D__HIP_PLATFORM_AMD__");
  Tally tally;
  program.judge(*compiler, options, embedded_text(interop_files(), "device_list.hip"),
                device_list_values, tally);
  return tally.concluded(true);
}

void judge_gl_devices(const Sharing& sharing) {
  const Runtime& runtime = sharing.runtime;
  int device_count = 0;
  runtime.must(entry::device_count, &device_count);
  for (const DeviceList list : {all_devices, current_frame, next_frame}) {
    const GlDevices devices = runtime.gl_devices(list);
    const std::string call =
        fmt::format("{} with list {}", runtime.name(entry::gl_devices), int{list});
    if (list == next_frame && devices.code == not_supported) {
      sharing.tally.note(call + " is not supported, which HIP allows");
      continue;
    }
    runtime.require_success(entry::gl_devices, devices.code);
    sharing.tally.require(devices.lists(runtime.current_device()), "wrong devices",
                          call + " leaves out the context's device");
    const auto written = std::ranges::count_if(devices.ordinals, [](int o) { return o != -1; });
    const auto valid = std::ranges::count_if(
        devices.ordinals, [&](int ordinal) { return ordinal >= 0 && ordinal < device_count; });
    sharing.tally.require(written == devices.count && valid == written, "wrong devices",
                          fmt::format("{} counts {} devices and writes {}, of which {} exist", call,
                                      devices.count, written, valid));
  }
}

std::optional<std::string> why_no_sharing(const Platform& platform) {
  if (!platform.emulated()) return std::nullopt;
  return "no OpenGL context can be on the emulator";
}

std::optional<std::string> why_no_surfaces(const Platform& platform) {
  if (platform.emulated() || platform.vendor == Vendor::nvidia) return why_no_sharing(platform);
  if (platform.environment.header_set == "reference") {
    return "the reference headers have no surface functions";
  }
  return std::nullopt;
}

// With `section`, the check has that kernel of interop.hip.
Check sharing_check(std::string_view name, std::vector<std::string> covers, const char* rule,
                    void (*body)(const Sharing&), std::string_view section = {}) {
  Check check{.id = fmt::format("interop/{}", name),
              .covers = std::move(covers),
              .rule = {rule, "HIP, CUDA"},
              .skip = section == "image" ? why_no_surfaces : why_no_sharing,
              .procedure = [body](Session& session) { return with_shared_context(session, body); },
              .cost = 0.5,
              .fresh_process = true};
  if (!section.empty()) {
    check.programs = [section](const Platform&) {
      const std::string source = embedded_text(interop_files(), "interop.hip");
      Program program{.common = head_of(source), .own = section_of(source, section)};
      if (section == "image") {
        program.own.insert(0, skip_unless("HC_HAS_IMAGES", "the GPU has no image instructions"));
      }
      return std::vector{program};
    };
  }
  return check;
}

}  // namespace
}  // namespace interop

std::vector<Check> interop_checks() {
  using namespace interop;
  const std::vector<std::string> entry_points{entry::gl_devices.hip, entry::register_buffer.hip,
                                              entry::register_image.hip};
  return {
      {.id = "interop/hipGLDeviceList",
       .covers = {"hipGLDeviceList"},
       .rule = {"All is 1, CurrentFrame 2 and NextFrame 3", "HIP"},
       .procedure = judge_device_list,
       .cost = 0.3},
      {.id = "interop/no_context",
       .covers = entry_points,
       .rule = {"with no OpenGL context, each entry point returns an error and no result",
                "HIP, CUDA"},
       .procedure = judge_without_context,
       .cost = 0.3,
       .fresh_process = true},
      sharing_check("bad_arguments", entry_points,
                    "with a context, each entry point refuses a bad argument and takes good ones",
                    judge_bad_arguments),
      sharing_check("hipGLGetDevices", {entry::gl_devices.hip},
                    "each list holds the context's device, and only devices that exist",
                    judge_gl_devices),
      sharing_check("buffer_round_trip", {entry::register_buffer.hip},
                    "a kernel reads what OpenGL wrote to a registered buffer, and OpenGL reads "
                    "what the kernel wrote",
                    judge_buffer_round_trip, "buffer"),
      sharing_check("image_round_trip", {entry::register_image.hip},
                    "a kernel reads what OpenGL wrote to a registered texture, and OpenGL reads "
                    "what the kernel wrote",
                    judge_image_round_trip, "image"),
  };
}

}  // namespace hipconform
