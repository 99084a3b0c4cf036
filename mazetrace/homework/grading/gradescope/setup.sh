#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"
export DEBIAN_FRONTEND=noninteractive

install() {
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends "$@"
}

# need PROGRAM PACKAGE
need() {
    command -v "$1" >/dev/null || install "$2"
}

# The judge needs Python 3.11. Ubuntu 22.04 has it as a package beside its own 3.10.
python=python3
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    python=python3.11
fi
"$python" -c 'import ensurepip' 2>/dev/null || install "$python" "$python-venv"
"$python" -m venv judge-python
judge-python/bin/python -m pip install --quiet --prefer-binary 'numpy>=2' 'msgspec>=0.18.5' 'psutil>=6' \
    'chardet>=7.8' lazy-loader py-landlock pyseccomp

# Submissions run as this user, who can read neither the keys nor the results.
if [ "$(id -u)" = 0 ] && ! id mazetrace-student >/dev/null 2>&1; then
    useradd --system mazetrace-student
fi

# What the submissions need. Add to it as you like.
