#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"
export DEBIAN_FRONTEND=noninteractive

install() {
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends "$@"
}

# Students see these versions with their results.
record_version() {
    { "$1" --version || "$1" version; } 2>/dev/null | sed -n 1p | tee -a versions.txt
}

# need PROGRAM PACKAGE
need() {
    command -v "$1" >/dev/null || install "$2"
    record_version "$1"
}

# Ubuntu 22.04's default Java is 11, which refuses much of what students write today.
need_java() {
    apt-get update -qq
    if apt-cache show openjdk-21-jdk-headless >/dev/null 2>&1; then
        install openjdk-21-jdk-headless
    fi
    need javac default-jdk-headless
}

# Ubuntu 22.04 has Python 3.10, and only a release candidate of 3.11. The judge needs 3.11.
python=python3
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11, 1))'; then
    python3 -m pip --version >/dev/null 2>&1 || install python3-pip
    python3 -m pip install --quiet --target uv-tool uv
    uv-tool/bin/uv python install --no-bin --install-dir /opt/mazetrace-python 3.13
    ln -s "$(find /opt/mazetrace-python -maxdepth 1 -type d -name 'cpython-*')" /opt/python
    python=/opt/python/bin/python3
fi
"$python" -c 'import ensurepip' 2>/dev/null || install python3-venv
record_version "$python"
"$python" -m venv judge-python
judge-python/bin/python -m pip install --quiet --prefer-binary 'numpy>=2' 'msgspec>=0.18.5' 'psutil>=6' \
    'chardet>=7.8' lazy-loader py-landlock pyseccomp

# Submissions run as this user, who can read neither the keys nor the results.
if [ "$(id -u)" = 0 ] && ! id mazetrace-student >/dev/null 2>&1; then
    useradd --system mazetrace-student
fi

# What the submissions need. Add to it as you like.
