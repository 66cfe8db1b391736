#include "suites/interop/interop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text_template.hpp"
#include "embedded/interop_files.hpp"
#include "suites/harness/features.hpp"
#include "suites/harness/host_program.hpp"
#include "suites/interop/sharing.hpp"

namespace hipconform::interop {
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
    return skipped({SkipKind::unsupported,
                    "it is declared for host code, and the toolchain under test has "
                    "no host headers in its include folder"});
  }
  const auto compiler = find_program({"c++", "g++", "clang++"});
  if (!compiler) return skipped({SkipKind::environment, "it needs a C++ compiler on PATH"});

  options.emplace_back("-D__HIP_PLATFORM_AMD__");
  return program
      .judge(*compiler, options, embedded_text(interop_files(), "device_list.hip"),
             device_list_values)
      .concluded(true);
}

constexpr std::array device_lists{all_devices, current_frame, next_frame};
constexpr std::uint64_t cases_per_list = 2;

void judge_gl_devices(const Sharing& sharing) {
  const Runtime& runtime = sharing.runtime;
  int device_count = 0;
  runtime.must(entry::device_count, &device_count);
  for (const DeviceList list : device_lists) {
    const GlDevices devices = runtime.gl_devices(list);
    const std::string call =
        fmt::format("{} with list {}", runtime.name(entry::gl_devices), int{list});
    if (list == next_frame && devices.code == not_supported) {
      sharing.tally.note(call + " is not supported, which HIP allows");
      sharing.tally.leave_out(cases_per_list);
      continue;
    }
    runtime.require_success(entry::gl_devices, devices.code);
    sharing.tally.require(devices.lists(runtime.current_device()), Mismatch::wrong_devices,
                          call + " leaves out the context's device");
    const auto written = std::ranges::count_if(devices.ordinals, [](int o) { return o != -1; });
    const auto valid = std::ranges::count_if(
        devices.ordinals, [&](int ordinal) { return ordinal >= 0 && ordinal < device_count; });
    sharing.tally.require(written == devices.count && valid == written, Mismatch::wrong_devices,
                          fmt::format("{} counts {} devices and writes {}, of which {} exist", call,
                                      devices.count, written, valid));
  }
}

TextTemplate interop_source() {
  return TextTemplate(embedded_text(interop_files(), "interop.hip"));
}

// With `section`, the check has that kernel of interop.hip.
Check& add_sharing(Suite& suite, const std::string& name, std::vector<Covered> covers,
                   const char* rule, const SharingProcedure& procedure,
                   std::string_view section = {}) {
  Check check{.covers = std::move(covers),
              .rule = {rule, "HIP, CUDA"},
              .procedure = std::bind_front(with_shared_context, procedure),
              .cost = 0.5,
              .fresh_process = true,
              .min_cases = [procedure](const Platform& platform) {
                return procedure.cases(platform.vendor == Vendor::amd) - procedure.optional_cases;
              }};
  if (!section.empty()) {
    check.programs = [section](const Platform&) {
      return std::vector<Program>{{.own = interop_source().section(section)}};
    };
  }
  return suite.add(name, std::move(check))
      .needing(feature::optional("sharing with OpenGL",
                                 feature::hardware("no OpenGL context can be on the emulator")));
}

}  // namespace

Suite make_suite() {
  Suite suite("interop", {.header = &header::hip_gl_interop});
  const Covered gl_devices = suite.covered(entry::gl_devices.hip);
  const Covered register_buffer = suite.covered(entry::register_buffer.hip);
  const Covered register_image = suite.covered(entry::register_image.hip);

  suite.add("hipGLDeviceList", {.covers = {suite.covered("hipGLDeviceList")},
                                .rule = {"All is 1, CurrentFrame 2 and NextFrame 3", "HIP"},
                                .procedure = judge_device_list,
                                .cost = 0.3});
  suite.add("no_context",
            {.covers = {gl_devices, register_buffer, register_image},
             .rule = {"with no OpenGL context, each entry point returns an error and no result",
                      "HIP, CUDA"},
             .procedure = judge_without_context,
             .cost = 0.3,
             .fresh_process = true});
  add_sharing(suite, "bad_arguments", {gl_devices, register_buffer, register_image},
              "with a context, each entry point refuses a bad argument and takes good ones",
              bad_arguments());
  add_sharing(suite, "hipGLGetDevices", {gl_devices},
              "each list holds the context's device, and only devices that exist",
              {[](bool) { return device_lists.size() * cases_per_list; }, judge_gl_devices,
               cases_per_list});
  add_sharing(suite, "buffer_round_trip", {register_buffer},
              "a kernel reads what OpenGL wrote to a registered buffer, and OpenGL reads what the "
              "kernel wrote",
              buffer_round_trip(), "buffer");
  add_sharing(suite, "image_round_trip", {register_image},
              "a kernel reads what OpenGL wrote to a registered texture, and OpenGL reads what the "
              "kernel wrote",
              image_round_trip(), "image")
      .needing(feature::vendor_headers("the reference headers have no surface functions"))
      .needing(feature::optional(
          "sharing textures with OpenGL",
          {"images",
           {SkipKind::not_applicable, "the GPU has no image instructions"},
           CompilerTest{interop_source().section("image support"), "HC_HAS_IMAGES"}}));
  return suite;
}

}  // namespace hipconform::interop
