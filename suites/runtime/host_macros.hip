// A host program that uses the host macros. It stands in for the HIP runtime, so it needs no
// device, and prints what the runtime would have been given.
#include <hip/hip_runtime.h>
#include <stdio.h>

template <int first, int second>
__global__ void with_arguments(char, double, long long) {}
__global__ void without_arguments() {}
__device__ int variable[3];

namespace {

struct Configuration {
  dim3 grid, block;
  size_t shared_bytes;
  hipStream_t stream;
} pushed;

const void* registered_variable;
int launches;

void print(const char* label, unsigned long long value) { printf("%s=%llu\n", label, value); }

// As hipMemcpyToSymbol takes its symbol.
template <class T>
const void* address_of_symbol(const T& symbol) {
  return &symbol;
}

}  // namespace

extern "C" {

void** __hipRegisterFatBinary(const void*) { return nullptr; }
void __hipUnregisterFatBinary(void**) {}
void __hipRegisterFunction() {}
void __hipRegisterVar(void**, void* address, const char*, const char* name) {
  if (__builtin_strcmp(name, "variable") == 0) registered_variable = address;
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                      hipStream_t stream) {
  pushed = {grid, block, shared_bytes, stream};
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes,
                                     hipStream_t* stream) {
  *grid = pushed.grid;
  *block = pushed.block;
  *shared_bytes = pushed.shared_bytes;
  *stream = pushed.stream;
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                           size_t shared_bytes, hipStream_t stream) {
  ++launches;
  if (kernel == reinterpret_cast<const void*>(without_arguments)) {
    print("blocks, given as an integer", grid.x * grid.y * grid.z);
    print("threads, given as an integer", block.x * block.y * block.z);
  } else if (kernel == reinterpret_cast<const void*>(with_arguments<1, 2>)) {
    print("the digits of the grid", 100 * grid.x + 10 * grid.y + grid.z);
    print("the digits of the block", 100 * block.x + 10 * block.y + block.z);
    print("the bytes of shared memory", shared_bytes);
    print("the stream", reinterpret_cast<size_t>(stream));
    print("a char argument", *static_cast<char*>(arguments[0]));
    print("an int passed as a double", *static_cast<double*>(arguments[1]));
    print("a long long argument", *static_cast<long long*>(arguments[2]));
  }
  return hipSuccess;
}

}  // extern "C"

int main() {
  int evaluations = 0;
  hipLaunchKernelGGL(HIP_KERNEL_NAME(with_arguments<1, 2>), dim3(2, 3, 4), dim3(5, 6, 7),
                     (++evaluations, 96), reinterpret_cast<hipStream_t>(4096), 'x',
                     (++evaluations, 9), 1ll << 40);
  // The macro must be one statement.
  if (launches == 1)
    hipLaunchKernelGGL(without_arguments, 8, 64, 0, 0);
  else
    return 1;
  print("launches", launches);
  print("evaluations of two arguments", evaluations);
  print("whether HIP_SYMBOL names the variable",
        address_of_symbol(HIP_SYMBOL(variable)) == registered_variable);
}
