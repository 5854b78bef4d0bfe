#!/usr/bin/env bash
# Validates the desktop file and the AppStream data.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/desktop"

desktop-file-validate enqlab.desktop
appstreamcli validate --no-net ./*.metainfo.xml
