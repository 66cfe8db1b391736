// Sharing buffers and images with OpenGL. These are host functions, defined in libamdhip64.
#pragma once

#include <hip/reference/errors.h>

typedef unsigned int GLuint;
typedef unsigned int GLenum;

enum hipGLDeviceList {
  hipGLDeviceListAll = 1,
  hipGLDeviceListCurrentFrame = 2,
  hipGLDeviceListNextFrame = 3,
};

struct hipGraphicsResource;

extern "C" {
hipError_t hipGLGetDevices(unsigned* count, int* devices, unsigned capacity, hipGLDeviceList list);
hipError_t hipGraphicsGLRegisterBuffer(hipGraphicsResource** resource, GLuint buffer,
                                       unsigned flags);
hipError_t hipGraphicsGLRegisterImage(hipGraphicsResource** resource, GLuint image, GLenum target,
                                      unsigned flags);
}
