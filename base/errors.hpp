#pragma once

#include <stdexcept>

namespace hipconform {

enum class ExitStatus { conforms = 0, deviates = 1, bad_input = 2, no_verdict = 3 };

// Wrong usage or a bad input file: the command prints the message and exits with 2.
// Any other exception means that no verdict was reached, and the command exits with 3.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace hipconform
