#include <fmt/core.h>

#include <algorithm>

#include "suites/interop/sharing.hpp"

namespace hipconform::interop {
namespace {

constexpr unsigned unknown_flag = 0x100;
constexpr unsigned unused_name = 0x7654321;
constexpr int unknown_list = 4;

// Those that Refusals::null_pointers() makes.
std::uint64_t calls_with_null_pointers(bool is_hip) { return is_hip ? 4 : 0; }

// Makes calls that must fail, and notes the code of each.
class Refusals {
 public:
  // If `documented` is not empty, no other error code will do.
  Refusals(const Runtime& runtime, Tally& tally, std::vector<int> documented = {})
      : runtime_(runtime), tally_(tally), documented_(std::move(documented)) {}

  void devices(int list, std::string_view fault) const {
    const GlDevices devices = runtime_.gl_devices(list);
    judge(entry::gl_devices, devices.code, devices.count != 0, fault);
  }

  void buffer(unsigned name, unsigned flags, std::string_view fault) const {
    Resource resource = nullptr;
    const int code = runtime_.call(entry::register_buffer, &resource, name, flags);
    judge(entry::register_buffer, code, resource != nullptr, fault);
  }

  void image(unsigned name, unsigned target, unsigned flags, std::string_view fault) const {
    Resource resource = nullptr;
    const int code = runtime_.call(entry::register_image, &resource, name, target, flags);
    judge(entry::register_image, code, resource != nullptr, fault);
  }

  // CUDA's driver does not promise to survive these.
  void null_pointers(unsigned buffer, unsigned texture) const {
    if (!runtime_.is_hip()) return;
    constexpr void* null = nullptr;
    unsigned count = 0;
    int ordinal = 0;
    const auto call = [this](std::string_view fault, const Entry& entry, auto... arguments) {
      judge(entry, runtime_.call(entry, arguments...), false, fault);
    };
    call("a null resource", entry::register_buffer, null, buffer, read_write);
    call("a null resource", entry::register_image, null, texture, gl::texture_2d, read_write);
    call("a null count", entry::gl_devices, null, &ordinal, 1U, all_devices);
    call("a null array", entry::gl_devices, &count, null, 1U, all_devices);
  }

 private:
  void judge(const Entry& entry, int code, bool gave_result, std::string_view fault) const {
    const std::string outcome =
        fmt::format("with {}, {} returns {}", fault, runtime_.name(entry), code);
    tally_.note(outcome);
    if (!tally_.prerequisite(code != success, Mismatch::not_refused,
                             outcome + ", expected an error"))
      return;
    tally_.require(!gave_result, Mismatch::result_despite_error,
                   outcome + ", and yet gives a result");
    if (!documented_.empty()) {
      tally_.require(std::ranges::find(documented_, code) != documented_.end(),
                     Mismatch::undocumented_error,
                     outcome + ", which its documentation does not list");
    }
  }

  const Runtime& runtime_;
  Tally& tally_;
  std::vector<int> documented_;
};

void judge_bad_arguments(const Sharing& sharing) {
  const unsigned buffer = sharing.gl.make_buffer(256);
  const unsigned texture = sharing.gl.make_float_texture(4, 4);
  const Runtime& runtime = sharing.runtime;
  // CUDA's lists are open: any call may also return the error of an earlier one.
  const Refusals refusals(runtime, sharing.tally,
                          runtime.is_hip() ? std::vector<int>{invalid_value, invalid_handle,
                                                              not_supported, unknown_error}
                                           : std::vector<int>{});
  refusals.devices(0, "list 0");
  refusals.devices(unknown_list, "an unknown list");
  refusals.buffer(0, read_write, "buffer 0");
  refusals.buffer(unused_name, read_write, "a name that is no buffer");
  refusals.buffer(buffer, unknown_flag, "an unknown flag");
  refusals.image(unused_name, gl::texture_2d, read_write, "a name that is no texture");
  refusals.image(texture, gl::array_buffer, read_write, "a target that is no image's");
  refusals.image(texture, gl::texture_2d, unknown_flag, "an unknown flag");
  refusals.null_pointers(buffer, texture);

  // The control: a runtime that refuses everything must not pass.
  Resource resource = nullptr;
  runtime.must(entry::register_buffer, &resource, buffer, read_write);
  runtime.must(entry::unregister, resource);
  runtime.must(entry::register_image, &resource, texture, gl::texture_2d, read_write);
  runtime.must(entry::unregister, resource);
}

}  // namespace

CheckResult judge_without_context(Session& session) {
  const Runtime runtime(session);
  if (session.runtime_symbol(runtime.name(entry::device_count)) == nullptr) {
    return skipped(
        {SkipKind::unsupported, "the toolchain has no runtime library that can be loaded"});
  }
  session.device();  // CUDA needs its own context to be current.
                     // Of each call: that it is refused, and that it gives no result.
  Tally tally(2 * (8 + calls_with_null_pointers(runtime.is_hip())));
  try {
    int devices = 0;
    if (runtime.call(entry::device_count, &devices) != success || devices == 0) {
      tally.note("the runtime has no device, so it may refuse before it looks at the arguments");
    }
    // Registering comes first: HIP can crash in it once hipGLGetDevices has failed to set up.
    const Refusals refusals(runtime, tally);
    refusals.buffer(1, read_write, "no context");
    refusals.buffer(1, unknown_flag, "no context and an unknown flag");
    refusals.image(1, gl::texture_2d, read_write, "no context");
    refusals.image(1, gl::array_buffer, unknown_flag, "no context, a bad target and a bad flag");
    refusals.null_pointers(1, 1);
    for (const int list : {int{all_devices}, int{current_frame}, int{next_frame}, unknown_list}) {
      refusals.devices(list, fmt::format("no context and list {}", list));
    }
  } catch (const RuntimeFault& fault) {
    tally.prerequisite(false, Mismatch::missing, fault.what());
  }
  return tally.concluded();
}

SharingProcedure bad_arguments() {
  // On HIP a call has a third case: that its error is a documented one.
  const auto cases = [](bool is_hip) {
    return (is_hip ? 3 : 2) * (8 + calls_with_null_pointers(is_hip));
  };
  return {cases, judge_bad_arguments};
}

}  // namespace hipconform::interop
