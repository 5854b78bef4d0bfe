# shellcheck shell=bash
# Packages from conda-forge, which need no root. Sourced by scripts that run from the top of the checkout.

conda_prefix=$(readlink -m "${ENQLAB_CONDA_PREFIX:-${XDG_CACHE_HOME:-$HOME/.cache}/enqlab-conda}")

# Prints the path of micromamba, mamba or conda. With none of them, it says how to get one, and fails.
conda_tool() {
    local tool
    # Their installers often define only a shell function, which a script does not inherit, and these variables.
    for tool in micromamba mamba "${MAMBA_EXE:-}" conda "${CONDA_EXE:-}" ~/.local/bin/micromamba; do
        if type -P "$tool"; then
            return 0
        fi
    done
    cat >&2 <<'END'
Enqueue Lab needs micromamba, mamba or conda to install packages from conda-forge, and none of them was found.
The quickest to get is micromamba, which is one file and needs no root. Its manual says how to download it:
    https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
Put it in ~/.local/bin or anywhere on your PATH, and then run this command again.
END
    return 1
}

# Makes sure that a folder holds these packages of conda-forge. If it already does, no tool or network is needed.
# Usage: install_from_conda_forge PREFIX PACKAGE...
install_from_conda_forge() {
    local prefix=$1 tool verb=create
    shift
    local record=$prefix/conda-meta/enqlab-packages
    [[ ! -f $record || $(<"$record") != "$*" ]] || return 0
    tool=$(conda_tool) || return
    [[ ! -d $prefix/conda-meta ]] || verb=install
    echo "Installing packages from conda-forge in $prefix. This can take a few minutes." >&2
    # With --quiet, mamba would not even say why it has failed.
    "$tool" "$verb" --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return
    echo "$*" >"$record"
}

# Installs one version of Clang with its tools, and prints the folder that holds it.
# Usage: provide_clang MAJOR_VERSION|newest
provide_clang() {
    local version=$1 prefix
    # The newest that is known to work is named, so that a new release of Clang cannot fail an unrelated change.
    [[ $version != newest ]] || version=22
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/enqlab-clang-$version
    install_from_conda_forge "$prefix" "clangdev=$version" && echo "$prefix"
}

is_conda_build() {
    grep --quiet --no-messages --fixed-strings "=$conda_prefix/bin/g++" "$1/CMakeCache.txt"
}

# Installs what environment.yml lists, and makes this shell use it.
use_conda_forge() {
    local packages registration vendors=$conda_prefix/etc/OpenCL/vendors
    # The three tools differ in how they read that file, but all take a list of packages in the same way.
    mapfile -t packages < <(sed -nE '/^dependencies:/,$ s/^  - ([^ ]+).*/\1/p' environment.yml)
    install_from_conda_forge "$conda_prefix" "${packages[@]}" || return

    # The loader reads one folder of drivers, so the machine's own join PoCL there. A second PoCL does not, since both
    # name their libraries alike.
    if [[ ${OCL_ICD_VENDORS:-} != "$vendors" ]]; then
        find "$vendors" -type l -delete
        for registration in "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/*.icd; do
            if [[ -f $registration && $(<"$registration") != *libpocl* ]]; then
                ln -s "$(readlink -f "$registration")" "$vendors/${registration##*/}"
            fi
        done
    fi
    export ENQLAB_PACKAGES=conda OCL_ICD_VENDORS=$vendors PATH=$conda_prefix/bin:$PATH
}

# Usage: configure_with_conda_forge PRESET
configure_with_conda_forge() {
    # The system's libraries are ignored, since they were built for another Qt and another C library.
    cmake --preset "$1" --fresh -Wno-dev -DCMAKE_PREFIX_PATH="$conda_prefix" -DENQLAB_LLVM_DIR="$conda_prefix" \
        -DCMAKE_C_COMPILER="$conda_prefix/bin/gcc" -DCMAKE_CXX_COMPILER="$conda_prefix/bin/g++" \
        -DCMAKE_IGNORE_PREFIX_PATH='/;/usr;/usr/local'

    # `exec` offers these to the compiler of a host program, as the system may have neither.
    local opencl=build/$1/libexec/enqlab/opencl
    mkdir -p "$opencl"
    ln -sf "$conda_prefix"/{include/CL,lib/libOpenCL.so} "$opencl"
}
