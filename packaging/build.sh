#!/usr/bin/env bash
# Installs the packages that are missing, and builds TARGET in build/PRESET.
# Usage: build.sh PRESET TARGET
set -euo pipefail
preset=${1:?usage: build.sh PRESET TARGET}
target=${2:?usage: build.sh PRESET TARGET}
cd "$(dirname "$(readlink -f "$0")")/.."

# shellcheck source=packaging/packages.sh
source packaging/packages.sh
# shellcheck disable=SC2119 # A build needs no packages beyond the list.
install_packages

# Ninja reconfigures by itself once this file exists, and a failed configuration does not write it.
[[ -f build/$preset/build.ninja ]] || cmake --preset "$preset"
cmake --build --preset "$preset" --target "$target" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
