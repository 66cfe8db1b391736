cmake_minimum_required(VERSION 3.22)
project(hip-conform VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "GPU conformance suite and runner for HIP")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The tests put the emulator into a shared library, which stands in for the HSA runtime.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# The sources of a target are compiled in groups, which halves the time of a build and of clang-tidy.
# So no two of them may have the same name in an unnamed namespace.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile the sources of a target in groups")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(BUILD_TESTING "Build the tests" ON)
option(HIP_CONFORM_WERROR "Treat compiler warnings as errors" OFF)
option(HIP_CONFORM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

find_package(Threads REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(CLI11 2 REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr>=4)
pkg_check_modules(SLEEF REQUIRED IMPORTED_TARGET sleef>=3.5)

include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)

add_subdirectory(base)
add_subdirectory(reports)
add_subdirectory(headers)
add_subdirectory(suites)
add_subdirectory(runner)
include(cmake/Install.cmake)

add_subdirectory(tests/support EXCLUDE_FROM_ALL)  # The benchmark runs the executable with it too.
add_subdirectory(tests/virtual_gpu EXCLUDE_FROM_ALL)  # scripts/virtual-gpu needs no other test code.
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
else()
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
