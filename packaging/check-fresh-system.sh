#!/usr/bin/env bash
# Follows the README on minimal systems, as an ordinary user with sudo and a clone of the last commit. Then builds the
# package, and installs and runs it on a second system that has no checkout. Run it as root.
# Usage: check-fresh-system.sh [RELEASE...]    Default: bookworm trixie, which are Debian 12 and 13.
# Arguments for `ctest` can be given in ENQLAB_TEST_ARGUMENTS.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=packaging/roots.sh
source packaging/roots.sh
(($# > 0)) || set -- bookworm trixie
scratch=$(mktemp -d /var/tmp/enqlab-fresh.XXXXXX)
trap 'rm -rf --one-file-system "$scratch"' EXIT

# The window has no screen here. It must still be open when `timeout` ends it.
stays_open='QT_QPA_PLATFORM=offscreen timeout 10'
ended_by_timeout='&& exit 1 || [[ $? == 124 ]]'

for release; do
    builder=$scratch/$release-builder
    customer=$scratch/$release-customer
    make_root "$release" "$builder"
    in_root "$builder" <<<'useradd --create-home --shell /bin/bash student'
    cp -a "$builder" "$customer"

    offer_checkout "$builder"
    in_root "$builder" <<'END'
apt-get install --yes --no-install-recommends sudo git >/dev/null
echo 'student ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/student
END
    in_root "$builder" student <<END
git clone --quiet /srv/enqlab.bundle enqlab
cd enqlab
QT_QPA_PLATFORM=offscreen packaging/run.sh --version
$stays_open packaging/run.sh $ended_by_timeout
packaging/test.sh ${ENQLAB_TEST_ARGUMENTS:-}
packaging/deb.sh
END

    cp "$builder"/home/student/enqlab/build/release/enqlab_*.deb "$customer/srv"
    in_root "$customer" <<<'apt-get install --yes --no-install-recommends /srv/enqlab_*.deb >/dev/null'
    in_root "$customer" student <<END
enqlab-cli run examples/fan-out-tree
{ enqlab-cli run examples/fan-out-tree --fan-out 14 || true; } | grep queue-full-fan-out
$stays_open enqlab $ended_by_timeout
END
    rm -rf --one-file-system "$builder" "$customer"
    echo "$release: the README's commands and the package work."
done
