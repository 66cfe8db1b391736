#include "suites/fence/fence.hpp"

namespace hipconform::fence {

Covered covered_fence(const std::string& name) {
  return {name.starts_with("__llvm_") ? &header::device_library_decls : &header::hip_runtime, name};
}

Suite make_suite() {
  Suite suite("fence");
  add_inspections(suite);
  add_litmus_checks(suite);
  return suite;
}

}  // namespace hipconform::fence
