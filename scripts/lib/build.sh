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
