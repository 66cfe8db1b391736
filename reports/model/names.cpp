#include "reports/model/names.hpp"

namespace hipconform {

std::string_view name_of(Status status) {
  switch (status) {
    case Status::pass: return "pass";
    case Status::fail: return "fail";
    case Status::inconclusive: return "inconclusive";
    case Status::skip: return "skip";
    case Status::error: break;
  }
  return "error";
}

std::string_view name_of(SkipKind kind) {
  switch (kind) {
    case SkipKind::not_applicable: return "not_applicable";
    case SkipKind::unsupported: return "unsupported";
    case SkipKind::environment: break;
  }
  return "environment";
}

std::string_view name_of(TargetKind kind) { return kind == TargetKind::gpu ? "gpu" : "emulator"; }

std::string_view name_of(Depth depth) {
  switch (depth) {
    case Depth::quick: return "quick";
    case Depth::exhaustive: return "exhaustive";
    case Depth::full: break;
  }
  return "full";
}

std::string_view name_of(Profile profile) { return profile == Profile::hip ? "hip" : "portable"; }

}  // namespace hipconform
