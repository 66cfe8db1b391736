# shellcheck shell=bash
# Builds into build/. Sourced by the scripts, which set `root`.

# shellcheck source=scripts/lib/packages.sh
source "${root:?}/scripts/lib/packages.sh"

build=$root/build
# hip-conform looks for a ROCm here, beside itself.
own_rocm=$build/rocm

install_own_rocm() { install_from_conda_forge "$own_rocm" hip-runtime-amd=6.3.3; }

# Shows the output only if the command fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || give_up "$output"
}

# configure [CMAKE_FLAG]...
configure() {
  if [ -f "$build/CMakeCache.txt" ]; then
    quietly cmake -S "$root" -B "$build" "$@"
  else
    quietly cmake -S "$root" --preset release "$@"
  fi
}

# compile TARGET
compile() {
  if [ -t 2 ]; then
    cmake --build "$build" --parallel "$(nproc)" --target "$1" </dev/null >&2 || exit 3
  else
    say "Building $1"
    quietly cmake --build "$build" --parallel "$(nproc)" --target "$1"
  fi
}

# provide TARGET FILE [PACKAGE]...: brings FILE up to date, with those packages besides the usual.
provide() {
  local target=$1 file=$2
  shift 2
  # Built with the C library that with-rocm lays over /usr, it would run nowhere else.
  if [ -n "${HIP_CONFORM_WITH_ROCM:-}" ]; then
    [ -e "$file" ] || give_up "$file is not built yet. Run this once without scripts/with-rocm."
    return
  fi
  install_packages "${build_packages[@]}" "$@"
  if [ ! -f "$build/CMakeCache.txt" ]; then
    configure -DBUILD_TESTING=OFF
  elif [ ! -e "$file" ]; then
    configure # A package that has just come may enable the target.
  fi
  compile "$target"
}
