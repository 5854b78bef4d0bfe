#!/usr/bin/env bash
# Installs a build, moves the installation, and builds and runs the manual's example against it.
# Usage: build_example.sh BUILD EXAMPLE [CMAKE_ARGUMENT...]
set -euo pipefail
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT

cmake --install "$1" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/my prefix"
cmake -S "$2" -B "$scratch/example" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/my prefix" "${@:3}"
cmake --build "$scratch/example"
"$scratch/example/count-launches" | diff - <(echo "4 launches counted to 40")
