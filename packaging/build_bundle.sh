#!/usr/bin/env bash
# Builds dist/voicecmd/, a folder that runs without Python. The host still provides PortAudio and the X11 libraries.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
python3 -m venv env
env/bin/pip install --quiet "$project" pyinstaller
env/bin/python "$project/packaging/build_bundle.py" "$project/dist"
