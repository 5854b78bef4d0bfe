#!/usr/bin/env bash
# Installs what is missing, builds Enqueue Lab, and opens its window. Arguments go to `enqlab`.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")

"$root/packaging/build.sh" release programs
exec "$root/build/release/bin/enqlab" "$@"
