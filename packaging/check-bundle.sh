#!/usr/bin/env bash
# Tries the archive on Debian systems, offline, as a user with no rights. One system is minimal. The other has
# compilers, Python and drivers of its own. Screenshots of the window are left beside the archive. Run it as root.
# Usage: check-bundle.sh ARCHIVE [RELEASE...]    Default: bookworm trixie, which are Debian 12 and 13.
set -euo pipefail
archive=$(readlink -f "${1:?usage: check-bundle.sh ARCHIVE [RELEASE...]}")
shift
(($# > 0)) || set -- bookworm trixie
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=packaging/roots.sh
source packaging/roots.sh
# shellcheck source=packaging/packages.sh
source packaging/packages.sh
install_packages debootstrap zstd xvfb xdotool imagemagick
scratch=$(mktemp -d /var/tmp/enqlab-bundle.XXXXXX)
trap 'rm -rf --one-file-system "$scratch"' EXIT

(($(stat --format=%s "$archive") < 250000000)) || { echo "The archive is larger than 250 MB." >&2 && exit 1; }
zstd --quiet --decompress "$archive" -o "$scratch/enqlab.tar" # A minimal system has no zstd.
chmod a+r "$scratch/enqlab.tar"

# The archive lies in a read-only folder with a space in its name, and is reached through links.
unpack_in() {
    ln "$scratch/enqlab.tar" "$1/srv"
    cp tests/layer/programs/{client.h,fan_out.c,bindings.cpp,from_pyopencl.py} "$1/srv"
    cp packaging/bundle/own_libraries.cpp "$1/srv"
    in_root "$1" student <<'END'
mkdir "my tools" bin
tar --extract --file /srv/enqlab.tar --directory "my tools"
chmod -R a-w "my tools"
ln -s ~/"my tools"/enqlab-*/bin/enqlab{,-cli} bin
END
}

check_beside_other_software() {
    in_root "$1" student <<'END'
enqlab-cli devices --json >devices.json
[[ $(grep -c '"platform": *"Portable Computing Language"' devices.json) == 2 ]]
RUSTICL_ENABLE=llvmpipe LP_CL=1 enqlab-cli devices | grep llvmpipe
[[ $(OCL_ICD_FILENAMES=libpocl.so.2 enqlab-cli devices --json | grep -c '"platform": *"Portable') == 2 ]]
for device in 0 1; do enqlab-cli run examples/fan-out-tree --device $device; done
enqlab-cli exec -- /srv/fan_out.c 3 1 1 | grep "launches that ran: 4"

mkdir no-drivers
export OCL_ICD_VENDORS=~/no-drivers
machines_pocl=$(cat /etc/OpenCL/vendors/pocl.icd)
[[ $(enqlab-cli devices --json | grep -c '"platform"') == 1 ]]
[[ $(OCL_ICD_FILENAMES=$machines_pocl enqlab-cli devices --json | grep -c '"platform"') == 2 ]]
[[ $(OCL_ICD_VENDORS=pocl.icd enqlab-cli devices --json | grep -c '"platform"') == 2 ]]

# From here on, the archive's PoCL is the only driver.
enqlab-cli exec -- /srv/bindings.cpp 2>&1 | tee bindings.log
grep "64 takes 7 steps" bindings.log
grep "bindings.cpp:48" bindings.log
enqlab-cli exec -- /srv/from_pyopencl.py
opencl=$(echo ~/"my tools"/enqlab-*/libexec/enqlab/opencl)
c++ -I "$opencl" /srv/own_libraries.cpp -L "$opencl" -lOpenCL -o own_libraries
END
}

check_with_nothing_installed() {
    in_root "$1" student <<'END'
enqlab-cli run examples/fan-out-tree 2>errors
[[ ! -s errors ]]
{ enqlab-cli run examples/fan-out-tree --fan-out 14 || true; } | grep queue-full-fan-out
enqlab-cli exec -- sh -c '/srv/own_libraries' # As the child of another program.

# Only these variables reach a program, and the one folder that is put on its path holds nothing of Qt's or PoCL's.
diff <(env | cut -d= -f1 | sort) <(enqlab-cli exec --quiet -- env | cut -d= -f1 | sort) >added || true
expected="ASAN_OPTIONS ENQLAB_CHANNEL LD_LIBRARY_PATH LD_PRELOAD OCL_ICD_VENDORS OPENCL_LAYERS PYOPENCL_NO_CACHE"
[[ $(sed -n 's/^> //p' added | xargs) == "$expected" ]]
on_path=$(enqlab-cli exec --quiet -- sh -c 'ls "$LD_LIBRARY_PATH"' | xargs)
[[ $on_path == "libOpenCL.so libOpenCL.so.1 libenqlab-layer.so" ]]
END
}

# The server runs outside the root. Usage: check_window ROOT SCREENSHOT
check_window() {
    local display user window
    install --directory --mode=1777 /tmp/.X11-unix "$1/tmp/.X11-unix"
    mount --bind "$1/tmp/.X11-unix" /tmp/.X11-unix
    read -r display < <(exec Xvfb -displayfd 1 -screen 0 1440x900x24 -nolisten tcp -noreset)
    export DISPLAY=:$display
    in_root "$1" student <<END &
DISPLAY=$DISPLAY LANG=C.UTF-8 XDG_CACHE_HOME=~/window-cache enqlab examples/quicksort 2>&1 | tee window.log
[[ ! -s window.log ]]
END
    user=$!
    window=$(timeout 120 xdotool search --sync --onlyvisible --class enqlab | tail -1)
    # A run has ended once the window's copy of PoCL has linked a kernel, and the window has stopped changing.
    timeout 300 bash -c "until find '$1/home/student/window-cache' -name '*.so' | grep -q .; do sleep 1; done"
    wait_until_still "$2"
    xdotool windowfocus --sync "$window" key ctrl+q
    wait "$user"
}

wait_until_still() {
    local before now=
    for _ in {1..60}; do
        before=$now
        sleep 5
        import -window root "$1"
        now=$(identify -format '%#' "$1")
        [[ $now != "$before" ]] || return 0
    done
    echo "The window has not come to rest." >&2
    return 1
}

# Runs one of the functions above with no network. Its mounts and processes end with it.
offline() {
    unshare --net --mount --pid --fork --mount-proc --kill-child bash -euo pipefail -c "$(declare -f)"$'\n''"$@"' - "$@"
}

for release; do
    bare=$scratch/bare
    equipped=$scratch/equipped
    make_student_root "$release" "$equipped" g++ pocl-opencl-icd mesa-opencl-icd python3-pyopencl
    make_student_root "$release" "$bare"
    unpack_in "$equipped"
    unpack_in "$bare"
    offline check_beside_other_software "$equipped"
    cp "$equipped/home/student/own_libraries" "$bare/srv"
    offline check_with_nothing_installed "$bare"
    offline check_window "$bare" "${archive%/*}/window-on-$release.png"
    echo "$release: the archive works."
done
