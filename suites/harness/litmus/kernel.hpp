#pragma once

#include <string>

#include "suites/harness/device/session.hpp"
#include "suites/harness/litmus/litmus_test.hpp"

namespace hipconform::litmus {

// Where a workgroup's waves may run, which changes the code of a workgroup fence. `usual` is WGP
// mode on RDNA and one compute unit on CDNA. `other` is CU mode on RDNA and tgsplit on CDNA.
enum class Mode { usual, other };

bool is_rdna(const Platform& platform);

// The mode that a kernel was really built in. A compiler may ignore the option that asks for one.
Mode mode_of(Session& session, const std::string& kernel, std::size_t program);
inline constexpr std::string_view mode_ignored = "the compiler did not build it in that mode";

// A program with the fences and the litmus harness, and with `own` as its kernels.
Program program_of(std::string own, const Platform& platform, Mode mode);

// A test's kernel takes a Launch. Its form 0 is the control, and the fenced forms follow.
std::string kernel_name(const LitmusTest& test);
std::string kernel_source(const LitmusTest& test);

}  // namespace hipconform::litmus
