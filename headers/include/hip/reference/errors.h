// What host functions return. Any C++ compiler can read this.
#pragma once

enum hipError_t : int {
  hipSuccess = 0,
  hipErrorInvalidValue = 1,
  hipErrorNoDevice = 100,
  hipErrorInvalidGraphicsContext = 219,
  hipErrorNotSupported = 801,
};
