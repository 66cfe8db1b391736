// A host program that prints the values of hipGLDeviceList.
#include <stdio.h>

#if defined(HC_CUDA_HEADER)
#include <cudaGL.h>
using hipGLDeviceList = CUGLDeviceList;
#define hipGLDeviceListAll CU_GL_DEVICE_LIST_ALL
#define hipGLDeviceListCurrentFrame CU_GL_DEVICE_LIST_CURRENT_FRAME
#define hipGLDeviceListNextFrame CU_GL_DEVICE_LIST_NEXT_FRAME
#endif
// Older versions of HIP declare it here, and newer ones need this first.
#if defined(HC_RUNTIME_API_HEADER)
#include <hip/hip_runtime_api.h>
#endif
#if defined(HC_GL_INTEROP_HEADER)
#include <hip/hip_gl_interop.h>
#endif

static void print(const char* name, hipGLDeviceList value) {
  printf("%s=%u\n", name, static_cast<unsigned>(value));
}

int main() {
  print("hipGLDeviceListAll", hipGLDeviceListAll);
  print("hipGLDeviceListCurrentFrame", hipGLDeviceListCurrentFrame);
  print("hipGLDeviceListNextFrame", hipGLDeviceListNextFrame);
  printf("sizeof(hipGLDeviceList)=%zu\n", sizeof(hipGLDeviceList));
}
