#!/usr/bin/env bash
# Checks the Windows build under Wine, on Debian or Ubuntu for x86-64. It needs micromamba, for a Windows Python.
#   packaging/check_windows.sh [--bundle] [FOLDER]
# --bundle also builds and runs the standalone bundle. FOLDER keeps Wine and the downloads for the next run.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
bundle=false
if [ "${1:-}" = --bundle ]; then
    bundle=true
    shift
fi
work=$(realpath "${1:-$(mktemp -d)}")
kept=${1:+true}
copy="$work/Голос é"
python="$copy/.venv/Scripts/python.exe"
mkdir -p "$copy"

command -v micromamba >/dev/null || { echo "Install micromamba first: it fetches the Windows Python." >&2; exit 1; }
(cd "$project" && python3 -c 'import run; run.install_system_packages("wine wine64 xvfb pulseaudio".split())')

export LC_ALL=C.UTF-8 WINEPREFIX="$work/wine" WINEDEBUG=-all WINEPATH="Z:$work/python;Z:$work/python/Library/bin"
# No Mono, Gecko, debugger or menu entries; and Microsoft's C runtime, since Wine's lacks what NumPy calls.
export WINEDLLOVERRIDES='mscoree=;mshtml=;winedbg.exe=d;winemenubuilder.exe=d;ucrtbase=n,b'
export PULSE_SERVER="unix:$work/sound" VOICECMD_HOME="Z:$copy/дом"
unset WAYLAND_DISPLAY QT_QPA_PLATFORM

finish() {
    wineserver -k || true
    jobs -p | xargs -r kill
    wait
    [ "$kept" ] || rm -rf "$work"
}
trap finish EXIT

# Wine's programs need pipes for their standard streams.
windows() { wine "$@" </dev/null 2>&1 | cat; }

echo "== A screen, and a microphone that hears the speakers"
rm -f "$work/display"
Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp >"$work/display" 2>/dev/null &
HOME=$work XDG_RUNTIME_DIR=$work pulseaudio -n --exit-idle-time=-1 --use-pid-file=no \
    --load="module-native-protocol-unix auth-anonymous=1 socket=$work/sound" \
    --load="module-null-sink sink_name=loop norewinds=1" \
    --load="module-remap-source master=loop.monitor source_name=microphone" 2>/dev/null &
timeout 30 sh -c "until [ -s '$work/display' ] && [ -S '$work/sound' ]; do sleep 0.1; done"
DISPLAY=:$(cat "$work/display")
export DISPLAY

echo "== Wine and Python"
if [ ! -d "$work/python" ]; then
    CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$work/python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11  # 3.12 calls functions that Wine 8 lacks.
    rm -rf "$work"/python/{lib,bin}  # These would hide Lib, where letter case does not count.
fi
windows wineboot --init >/dev/null
windows winecfg -v win10
mkdir -p "$WINEPREFIX/dosdevices/unc/server/share"

echo "== run.py"
sources=(pyproject.toml README.md LICENSE run.py voicecmd assets vocabularies)
rm -rf "$copy"/{дом,build,.venv/installed-}
(cd "$project" && cp -rL "${sources[@]}" "$copy")
cd "$copy"
echo 'PyQt6==6.8.*' >"$work/constraints.txt"  # Qt 6.12 does not load under Wine 8.
export PIP_CONSTRAINT="Z:$work/constraints.txt" PIP_NO_COMPILE=0 PIP_DISABLE_PIP_VERSION_CHECK=1
windows "$work/python/python.exe" run.py demo

echo "== The wheel"
windows "$python" -m pip install --quiet --no-deps --force-reinstall .
rm -r "${sources[@]}"
windows "$python" "Z:$project/packaging/check_windows.py"

if $bundle; then
    echo "== The bundle"
    cp "$work/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"  # A bundle counts on the system's.
    windows "$python" -m pip install --quiet pyinstaller
    windows "$python" "Z:$project/packaging/build_bundle.py" "Z:$work/dist"
fi
echo "The Windows build works under Wine."
