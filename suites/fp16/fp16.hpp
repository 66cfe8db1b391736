#pragma once

#include "suites/float16/float16.hpp"

namespace hipconform::fp16 {

Suite make_suite();

void add_conversions(Suite& suite, const float16::Types& types);
void add_mixed_dot(Suite& suite);

}  // namespace hipconform::fp16
