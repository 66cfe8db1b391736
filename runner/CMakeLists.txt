add_subdirectory(amdgpu)
add_subdirectory(emulator)

