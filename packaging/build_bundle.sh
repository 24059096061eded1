#!/usr/bin/env bash
# Builds dist/voicecmd/, a folder that runs without Python. The host still provides PortAudio and the X11 libraries.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
python3 -m venv env
env/bin/pip install --quiet "$project" pyinstaller
echo 'from voicecmd.cli.main import main; raise SystemExit(main())' > start.py
env/bin/pyinstaller --noconfirm --log-level WARN --name voicecmd --distpath "$project/dist" \
    --collect-all voicecmd --collect-all espeakng_loader --collect-submodules Xlib \
    --hidden-import matplotlib.backends.backend_svg --hidden-import matplotlib.backends.backend_pdf \
    --exclude-module tkinter --exclude-module scipy start.py
# Sound must go through the host's own libraries, which know where its plug-ins are.
rm -f "$project"/dist/voicecmd/_internal/lib{asound,portaudio,jack}.so*
"$project/dist/voicecmd/voicecmd" demo
