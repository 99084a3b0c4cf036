# Sourced by the other scripts. Makes .venv match uv.lock, and puts it first on PATH.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

find_python() {
    for name in python3 python python3.14 python3.13 python3.12 python3.11; do
        "$name" -c 'import sys; sys.exit(1) if sys.version_info < (3, 11) else print(sys.executable)' \
            2>/dev/null && return
    done
    echo "Mazetrace needs Python 3.11 or newer, and there is none on PATH." >&2
    return 2
}

python=$(find_python)
export PATH="$PATH:$root/.tools/bin"
if ! command -v uv >/dev/null; then
    echo "Installing uv into .tools/" >&2
    "$python" -m pip install --quiet --target "$root/.tools" uv
fi

# Takes the options of `uv sync`.
install_project() {
    [ -d "$root/.venv" ] || echo "Installing Mazetrace into .venv/" >&2
    UV_PROJECT_ENVIRONMENT="$root/.venv" \
        uv sync --quiet --project "$root" --frozen --inexact --python "$python" "$@"
    export PATH="$root/.venv/bin:$PATH"
}
