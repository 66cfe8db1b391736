// The other functions that libamdhip64 imports, from ROCm 5.7 to 7.2. It cannot be loaded without
// them. They serve images, OpenGL, sharing between processes, and managed and virtual memory, none
// of which a virtual GPU has. Each refuses, whatever its arguments, and so no header is included.

#include <cstdio>

namespace {

int refuse(const char* function) {
  constexpr int hsa_status_error = 0x1000;
  std::fprintf(stderr, "virtual GPU: %s is not supported\n", function);
  return hsa_status_error;
}

}  // namespace

#define REFUSED(function) \
  extern "C" int function() { return refuse(#function); }

REFUSED(hsa_amd_agent_set_async_scratch_limit)
REFUSED(hsa_amd_ais_file_read)
REFUSED(hsa_amd_ais_file_write)
REFUSED(hsa_amd_coherency_set_type)
REFUSED(hsa_amd_enable_logging)
REFUSED(hsa_amd_image_create)
REFUSED(hsa_amd_interop_map_buffer)
REFUSED(hsa_amd_interop_unmap_buffer)
REFUSED(hsa_amd_ipc_memory_attach)
REFUSED(hsa_amd_ipc_memory_create)
REFUSED(hsa_amd_ipc_memory_detach)
REFUSED(hsa_amd_portable_export_dmabuf)
REFUSED(hsa_amd_queue_cu_set_mask)
REFUSED(hsa_amd_svm_attributes_get)
REFUSED(hsa_amd_svm_attributes_set)
REFUSED(hsa_amd_svm_prefetch_async)
REFUSED(hsa_amd_vmem_address_free)
REFUSED(hsa_amd_vmem_address_reserve)
REFUSED(hsa_amd_vmem_address_reserve_align)
REFUSED(hsa_amd_vmem_export_shareable_handle)
REFUSED(hsa_amd_vmem_get_access)
REFUSED(hsa_amd_vmem_handle_create)
REFUSED(hsa_amd_vmem_handle_release)
REFUSED(hsa_amd_vmem_import_shareable_handle)
REFUSED(hsa_amd_vmem_map)
REFUSED(hsa_amd_vmem_retain_alloc_handle)
REFUSED(hsa_amd_vmem_set_access)
REFUSED(hsa_amd_vmem_unmap)
REFUSED(hsa_executable_agent_global_variable_define)
REFUSED(hsa_ext_image_create)
REFUSED(hsa_ext_image_create_with_layout)
REFUSED(hsa_ext_image_data_get_info)
REFUSED(hsa_ext_image_destroy)
REFUSED(hsa_ext_image_export)
REFUSED(hsa_ext_image_import)
REFUSED(hsa_ext_sampler_create)
REFUSED(hsa_ext_sampler_create_v2)
REFUSED(hsa_ext_sampler_destroy)
REFUSED(hsa_memory_deregister)
REFUSED(hsa_memory_register)
