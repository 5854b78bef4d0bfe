#!/usr/bin/env bash
# Builds the last commit on Debian 13, whose editor uses KSyntaxHighlighting, and tests that editor. Run it as root.
# The system is kept in the user's cache for the next time.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=packaging/roots.sh
source packaging/roots.sh
root=${XDG_CACHE_HOME:-$HOME/.cache}/enqlab-debian-13

make_root trixie "$root"
git archive --prefix=enqlab/ HEAD >"$root/srv/enqlab.tar" # Unlike a bundle, this works from a shallow clone.
in_root "$root" <<'END'
command -v ccache || apt-get install --yes --no-install-recommends ccache >/dev/null
rm -rf enqlab
tar --extract --file /srv/enqlab.tar
cd enqlab
packaging/build.sh dev test_window
grep --quiet highlighting_kde -r build/dev/ui
ctest --preset dev --no-tests=error --tests-regex '^window/editing$'
END
