#!/usr/bin/env bash
# Makes the README's picture from the real window, on a display of its own. Needs xvfb, xdotool and imagemagick.
# Usage: screenshot.sh [ENQLAB [PICTURE]]
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
program=${1:-$root/build/release/bin/enqlab}
picture=${2:-$root/docs/images/window.png}

if [[ -z ${ENQLAB_OWN_DISPLAY:-} ]]; then
    ENQLAB_OWN_DISPLAY=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1440x860x24' "$0" "$program" "$picture"
fi

settings=$(mktemp -d)
XDG_CONFIG_HOME=$settings QT_QPA_PLATFORM=xcb "$program" forum/queue-fills-up &
window=$!
trap 'kill "$window"; rm -r "$settings"' EXIT
timeout 20 xdotool search --sync --onlyvisible --class enqlab >/dev/null
xdotool mousemove 1439 0

# While anything builds or runs, the status line has a moving bar. So a picture that stays the same is the result.
still=0
last=
while ((still < 5)); do
    sleep 1
    now=$(import -window root ppm:- | cksum)
    [[ $now == "$last" ]] && still=$((still + 1)) || still=0
    last=$now
    ((SECONDS < 180)) || { echo "The window never came to rest." >&2 && exit 1; }
done
mkdir -p "$(dirname "$picture")"
import -window root -strip "$picture"
