#pragma once

#include <gmock/gmock.h>

#include "tests/support/product.hpp"

namespace hipconform::testing {

// Of an Outcome: its status, and a part of what it printed.
MATCHER_P2(gives, status, text, "") {
  *result_listener << "status " << arg.status << " and output\n" << arg.out << arg.err;
  return arg.status == status && (arg.out + arg.err).find(text) != std::string::npos;
}

}  // namespace hipconform::testing
