#!/usr/bin/env bash
# Writes both manual pages. The command line's is made from its own help, so that the two cannot differ.
# Usage: manual-pages.sh ENQLAB_CLI FOLDER
set -euo pipefail
cli=${1:?usage: manual-pages.sh ENQLAB_CLI FOLDER}
folder=${2:?usage: manual-pages.sh ENQLAB_CLI FOLDER}

# Help sets each description beside its flag, in lines too long for a page. Here it goes below.
help_as_roff() {
    "$cli" "$@" --help | sed -E -e 's/\\/\\e/g; s/-/\\-/g' -e 't escaped' -e ':escaped' \
        -e 's/^([A-Z][A-Za-z ]*):$/.PP\n.B \1/; t' \
        -e 's/^ {20,}/\\\&/; t' -e 's/^  ([^ ]+( [^ ]+)*) {2,}/.TP\n.B \1\n\\\&/; t' \
        -e 's/^  ([^ ].*)/.TP\n.B \1/; t' -e '/^$/d; s/^/.PP\n\\\&/'
}

{
    printf '%s\n' '.TH ENQLAB-CLI 1 "" "Enqueue Lab" "User Commands"' '.SH NAME' \
        'enqlab\-cli \- run OpenCL device-side enqueue on any device, and say why it fails' '.SH DESCRIPTION' '.ad l'
    help_as_roff
    "$cli" --help | sed -nE '/^Verbs:/,/^$/ s/^  ([a-z-]+) .*/\1/p' | while read -r verb; do
        echo ".SH ${verb^^}"
        help_as_roff "$verb"
    done
    printf '%s\n' '.SH SEE ALSO' '.BR enqlab (1)'
} | gzip -9n >"$folder/enqlab-cli.1.gz"
gzip -9n <"$(dirname "$0")/enqlab.1" >"$folder/enqlab.1.gz"
