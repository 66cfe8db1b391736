add_subdirectory(amdgpu)

