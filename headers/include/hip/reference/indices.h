// Where a thread is in its block, and the block in its grid.
#pragma once

#include <hip/device_library_decls.h>
#include <hip/hip_vector_types.h>
#include <hip/reference/index_macros.h>

namespace hip_ref {

enum class Coordinate { thread_index, block_index, block_size, grid_size };

HIP_REF unsigned coordinate(Coordinate which, unsigned dimension) {
  switch (which) {
    case Coordinate::thread_index: return __ockl_get_local_id(dimension);
    case Coordinate::block_index: return __ockl_get_group_id(dimension);
    case Coordinate::block_size: return __ockl_get_local_size(dimension);
    default: return __ockl_get_num_groups(dimension);
  }
}

// Holds nothing: reading a member asks the hardware.
template <Coordinate which>
struct Coordinates {
  static HIP_REF unsigned get_x() { return coordinate(which, 0); }
  static HIP_REF unsigned get_y() { return coordinate(which, 1); }
  static HIP_REF unsigned get_z() { return coordinate(which, 2); }
  __declspec(property(get = get_x)) unsigned x;
  __declspec(property(get = get_y)) unsigned y;
  __declspec(property(get = get_z)) unsigned z;
  HIP_REF operator dim3() const { return dim3(get_x(), get_y(), get_z()); }
};

}  // namespace hip_ref

static constexpr __device__ hip_ref::Coordinates<hip_ref::Coordinate::thread_index> threadIdx{};
static constexpr __device__ hip_ref::Coordinates<hip_ref::Coordinate::block_index> blockIdx{};
static constexpr __device__ hip_ref::Coordinates<hip_ref::Coordinate::block_size> blockDim{};
static constexpr __device__ hip_ref::Coordinates<hip_ref::Coordinate::grid_size> gridDim{};

#if defined(__HIP_HCC_COMPAT_MODE__) && __HIP_HCC_COMPAT_MODE__
HIP_REF unsigned hc_get_workitem_id(unsigned dimension) { return __ockl_get_local_id(dimension); }
HIP_REF unsigned hc_get_group_id(unsigned dimension) { return __ockl_get_group_id(dimension); }
HIP_REF unsigned hc_get_group_size(unsigned dimension) { return __ockl_get_local_size(dimension); }
HIP_REF unsigned hc_get_num_groups(unsigned dimension) { return __ockl_get_num_groups(dimension); }
HIP_REF unsigned hc_get_workitem_absolute_id(unsigned dimension) {
  return __ockl_get_global_id(dimension);
}
#endif
