# shellcheck shell=bash
# Chooses a toolchain and a target for scripts/run, which sets `root`.

# shellcheck source=scripts/lib/build.sh
source "${root:?}/scripts/lib/build.sh"

program=$build/hip-conform
pci_devices=/sys/bus/pci/devices
driver_files=(/dev/kfd /dev/dxg /dev/nvidiactl)

# trial ARGUMENT...: the output of one small check, whatever its exit status.
trial() {
  "$program" --filter fp16/__half_as_short --report /dev/null "$@" 2>&1 </dev/null || true
}

can_build_for() {
  [[ $(trial --compile-only --arch "$1") == *"compiled, but not run"* ]]
}

# Prints the newest of these that the ROCm in use can build for.
buildable_arch() {
  local arch
  for arch in gfx1100 gfx90a gfx906; do
    if can_build_for "$arch"; then echo "$arch" && return; fi
  done
  give_up "$(trial --compile-only --arch gfx906)"
}

# value_of FLAG ARGUMENT...
value_of() {
  local flag=$1 previous='' argument
  shift
  for argument in "$@"; do
    [ "$previous" != "$flag" ] || echo "$argument"
    [[ $argument != "$flag="* ]] || echo "${argument#*=}"
    previous=$argument
  done
}

# Installs ROCm unless the user chose one, or the one that hip-conform finds can build for ARCH.
provide_rocm() {
  if [ -n "${ROCM_PATH:-}${HIP_CONFORM_WITH_ROCM:-}" ] || can_build_for "$1"; then return; fi
  if [ ! -e "$own_rocm/.installed" ] && ! conda_client >/dev/null; then
    say "None of micromamba, mamba and conda is on PATH, so this takes the distribution's ROCm."
    install_packages libamdhip64-dev hipcc
    return
  fi
  install_own_rocm
  # An older /opt/rocm would come first in the search.
  can_build_for "$1" || export ROCM_PATH=$own_rocm
}

run_as_given() {
  local arch
  if [[ $1 =~ ^(-.*|run|doctor|certify)$ && ! $1 =~ ^(-h|--help|--version)$ ]]; then
    arch=$(value_of --arch "$@")
    if [ -z "$(value_of --rocm "$@")$(value_of --cuda "$@")" ] && [[ ${arch,,} != sm* ]]; then
      provide_rocm "${arch:-gfx1100}"
      if [ -z "$arch" ] && [ "$(value_of --target "$@")" = emulator ]; then
        arch=$(buildable_arch) || exit
        set -- "$@" --arch "$arch"
      fi
    fi
  fi
  exec "$program" "$@"
}

# Prints what shows that the machine has a GPU, if anything does, whether or not it can be used.
sign_of_gpu() {
  local file device vendor class
  for file in "${driver_files[@]}"; do
    if [ -e "$file" ]; then echo "$file" && return; fi
  done
  for device in "$pci_devices"/*; do
    { read -r vendor <"$device/vendor" && read -r class <"$device/class"; } 2>/dev/null || continue
    # AMD's and NVIDIA's display controllers and processing accelerators.
    if [[ $vendor =~ ^0x(1002|10de)$ && $class =~ ^0x(03|12) ]]; then
      echo "PCI device ${device##*/}" && return
    fi
  done
}

# Sets `arguments` for the emulator, on which the known issues are expected.
choose_emulator() {
  local arch
  provide_rocm gfx1100
  arch=$(buildable_arch) || exit
  arguments=(--arch "$arch" --target emulator --expect auto)
}

show_command() {
  printf '%q ' "$program" "${arguments[@]}"
  echo
}

run_what_suits() {
  local outcome sign problem status=0
  if [ -e /dev/kfd ] || [ -n "${HIP_CONFORM_VIRTUAL_GPUS:-}" ]; then provide_rocm gfx1100; fi
  outcome=$(trial --target gpu)
  if [[ $outcome == *"1 check at "*" depth"* ]]; then # It got as far as its heading.
    arguments=(--target gpu)
    show_command
    exec "$program" "${arguments[@]}"
  fi

  sign=$(sign_of_gpu)
  if [ -n "$sign" ] || [[ $outcome != *"hip-conform: no GPU"* ]]; then
    problem="This machine has a GPU${sign:+ ($sign)}, but it cannot be used:"$'\n'$outcome
    say "$problem" "The emulator runs instead."
  fi
  choose_emulator
  show_command
  [ -n "${problem:-}" ] || exec "$program" "${arguments[@]}"
  "$program" "${arguments[@]}" || status=$?
  say "$problem" "The result above is the emulator's. For more, run: $program doctor"
  exit $((status == 0 ? 3 : status))
}
