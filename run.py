#!/usr/bin/env python3
"""Sets up all that voicecmd needs, and starts it. It needs nothing but Python 3.11 or later.

python3 run.py            the app; with no screen or microphone, the demo
python3 run.py test       the tests
python3 run.py VERB ...   any verb of the command line
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
APP_PACKAGES = """
    libportaudio2 libasound2-plugins xclip xdg-utils fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libgl1
    libglib2.0-0 libgssapi-krb5-2 libwayland-client0 libwayland-cursor0 libx11-xcb1 libxcb-cursor0 libxcb-icccm4
    libxcb-keysyms1 libxcb-randr0 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0 wtype wl-clipboard
"""
TEST_PACKAGES = "procps pulseaudio pulseaudio-utils sway util-linux x11-xkb-utils xvfb"


def install_system_packages(wanted: list[str]) -> None:
    if not shutil.which("apt-get"):
        if sys.platform == "linux":
            print("Install your system's equivalents of these Debian packages:", *wanted, file=sys.stderr)
        return
    listing = subprocess.check_output(
        ["dpkg-query", "-W", "-f", "${db:Status-Abbrev} ${Package} ${Provides}\n"], text=True
    )
    present = {word.strip(",") for line in listing.splitlines() if line.startswith("ii") for word in line.split()}
    if missing := [package for package in wanted if package not in present]:
        print("Installing", *missing, file=sys.stderr)
        apt = [*["sudo"] * (os.geteuid() != 0), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run(
            [*apt, "install", "-y", "--no-install-recommends", *missing], check=True, stdout=subprocess.DEVNULL
        )


def set_up(extras: str) -> None:
    done = ROOT / ".venv" / f"installed-{extras}"
    recipe = (ROOT / "pyproject.toml").read_bytes() + Path(__file__).read_bytes()
    if done.exists() and done.read_bytes() == recipe:
        return
    lacks_venv = subprocess.run([sys.executable, "-c", "import ensurepip"], capture_output=True, check=False).returncode
    wanted = APP_PACKAGES.split() + TEST_PACKAGES.split() * bool(extras) + ["python3-venv"] * bool(lacks_venv)
    install_system_packages(wanted)
    subprocess.run([sys.executable, "-m", "venv", ROOT / ".venv"], check=True)
    target = f"{ROOT}[{extras}]" if extras else str(ROOT)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target], check=True)
    done.write_bytes(recipe)


def has_desk() -> bool:
    screen = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    probe = "from voicecmd.audio import microphone; raise SystemExit(not microphone.devices())"
    return bool(screen) and not subprocess.run([PYTHON, "-c", probe], capture_output=True, check=False).returncode


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("voicecmd needs Python 3.11 or later.")
    testing = words[:1] == ["test"]
    try:
        set_up("test" if testing else "")
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        sys.exit(f"Setting up failed: {error}")
    if testing:
        return subprocess.run([PYTHON, "-m", "pytest", *words[1:]], cwd=ROOT, check=False).returncode
    if not words and not has_desk():
        print("There is no screen or no microphone, so here is the demo.", file=sys.stderr)
        words = ["demo"]
    program = str(PYTHON.with_stem("voicecmd"))
    return subprocess.call([program, *words]) if os.name == "nt" else os.execv(program, [program, *words])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
