#include "suites/interop/sharing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace hipconform::interop {
namespace {

bool is_made_by(const GlContext& gl, Vendor vendor) {
  const std::string maker = gl.text(gl::vendor);
  if (vendor == Vendor::nvidia) return maker.starts_with("NVIDIA");
  return maker.starts_with("AMD") || maker.starts_with("ATI") ||
         maker.starts_with("Advanced Micro");
}

// Tries contexts in turn, and remembers why each would not do.
class Search {
 public:
  Search(Session& session, const SharingProcedure& procedure)
      : session_(session), runtime_(session), procedure_(procedure) {}

  CheckResult run() {
    session_.device();  // CUDA needs its own context to be current.
    if (auto result = attempt(GlContext::Glx{})) return *std::move(result);
    if (runtime_.is_hip()) {
      // Offering it another kind would spoil its set-up, which runs once.
      reasons_ += "; HIP shares with GLX contexts alone";
    } else {
      for (unsigned device = 0, count = egl_devices(); device < count; ++device) {
        if (auto result = attempt(GlContext::Egl{device})) return *std::move(result);
      }
    }
    const std::string reason = "no OpenGL context on the device: " + reasons_;
    if (in_doubt_) return {.status = Status::inconclusive, .reason = reason};
    if (!GlContext::has_loaded_a_library()) session_.leave_process_fresh();
    return skipped({SkipKind::environment, reason});
  }

 private:
  unsigned egl_devices() {
    try {
      return GlContext::egl_devices();
    } catch (const NoContext& reason) {
      remember(reason);
      return 0;
    }
  }

  std::optional<CheckResult> attempt(auto kind) {
    Tally tally(procedure_.cases(runtime_.is_hip()));
    try {
      const GlContext gl(kind);
      require_same_device(gl);
      tally.note("OpenGL on " + gl.description());
      procedure_.run({session_, runtime_, gl, tally});
    } catch (const NoContext& reason) {
      remember(reason);
      return std::nullopt;
    } catch (const RuntimeFault& fault) {
      tally.prerequisite(false, Mismatch::refused, fault.what());
    }
    return tally.concluded();
  }

  // HIP also needs this call before any other of its GL functions.
  void require_same_device(const GlContext& gl) {
    if (!is_made_by(gl, session_.platform().vendor)) {
      throw NoContext(gl.description() + ", is another vendor's");
    }
    if (runtime_.is_hip()) require_same_address(gl);
    const GlDevices devices = runtime_.gl_devices(all_devices);
    if (devices.code == no_device) {
      // Right for a GPU that the runtime is not to use, and wrong for any other.
      in_doubt_ = true;
      throw NoContext(fmt::format("{} finds no device for {}", runtime_.name(entry::gl_devices),
                                  gl.description()));
    }
    runtime_.require_success(entry::gl_devices, devices.code);
    if (devices.count == 0) {
      throw RuntimeFault(
          fmt::format("{} succeeds but lists no device", runtime_.name(entry::gl_devices)));
    }
    if (!devices.lists(runtime_.current_device())) {
      throw NoContext(gl.description() + ", is on another GPU");
    }
  }

  // HIP cannot be asked: for a context on another GPU, some releases crash and others return the
  // error of a bad argument.
  void require_same_address(const GlContext& gl) const {
    const std::optional<std::string>& address = gl.pci_address();
    if (!address) throw NoContext(gl.description() + ", lacks the Mesa interface that HIP needs");
    if (*address != session_.platform().environment.target.pci_address) {
      throw NoContext(gl.description() + ", is on another GPU, at " + *address);
    }
  }

  void remember(const NoContext& reason) {
    reasons_ += fmt::format("{}{}", reasons_.empty() ? "" : "; ", reason.what());
  }

  Session& session_;
  Runtime runtime_;
  SharingProcedure procedure_;
  bool in_doubt_ = false;
  std::string reasons_;
};

}  // namespace

bool GlDevices::lists(int ordinal) const {
  const auto listed = std::span(ordinals).first(std::min<std::size_t>(count, ordinals.size()));
  return std::ranges::find(listed, ordinal) != listed.end();
}

void Runtime::require_success(const Entry& entry, int code) const {
  if (code != success) throw RuntimeFault(fmt::format("{} returns error {}", name(entry), code));
}

int Runtime::current_device() const {
  int ordinal = -1;
  must(entry::current_device, &ordinal);
  return ordinal;
}

GlDevices Runtime::gl_devices(int list) const {
  GlDevices devices;
  devices.ordinals.fill(-1);
  devices.code = call(entry::gl_devices, &devices.count, devices.ordinals.data(),
                      static_cast<unsigned>(devices.ordinals.size()), list);
  return devices;
}

void* Runtime::find(const Entry& entry) const {
  void* const address = session_.runtime_symbol(name(entry));
  if (address == nullptr) throw RuntimeFault(fmt::format("{} is not exported", name(entry)));
  return address;
}

CheckResult with_shared_context(const SharingProcedure& procedure, Session& session) {
  return Search(session, procedure).run();
}

}  // namespace hipconform::interop
