#!/usr/bin/env python3
"""Sets up all that voicecmd needs, and starts it. It needs nothing but Python 3.11 or later.

python3 run.py            the app; with no screen or microphone, the demo
python3 run.py test       the tests
python3 run.py VERB ...   any verb of the command line
"""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
APP_PACKAGES = """
    libportaudio2 libasound2-plugins pulseaudio-utils xclip wl-clipboard xdg-utils fonts-dejavu-core libdbus-1-3 libegl1
    libfontconfig1 libgl1 libglib2.0-0 libgssapi-krb5-2 libwayland-client0 libwayland-cursor0 libx11-xcb1 libxcb-cursor0
    libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0
"""
# Tests that need a window manager or a compositor skip without one. .ci/run installs those.
TEST_PACKAGES = "procps pulseaudio util-linux x11-xkb-utils xvfb"


def install_system_packages(wanted: list[str]) -> None:
    """Install the Debian packages that are missing. On other Linux systems, name them."""
    if sys.platform != "linux":
        return
    if not shutil.which("apt-get"):
        print("Install your system's equivalents of these Debian packages:", *wanted, file=sys.stderr)
        return
    query = ["dpkg-query", "--show", "--showformat", "${db:Status-Abbrev} ${Package} ${Provides}\n"]
    installed = [line for line in subprocess.check_output(query, text=True).splitlines() if line.startswith("ii")]
    present = {word.strip(",") for line in installed for word in line.split()}
    missing = [package for package in wanted if package not in present]
    if not missing:
        return
    print("Installing", *missing, file=sys.stderr)
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "-y", "--no-install-recommends", *missing], check=True, stdout=subprocess.DEVNULL)


def set_up(extras: str) -> None:
    """Make the virtual environment, unless it was made from this very recipe."""
    done = ENVIRONMENT / f"installed-{extras}"
    recipe = (ROOT / "pyproject.toml").read_bytes() + Path(__file__).read_bytes()
    if done.exists() and done.read_bytes() == recipe:
        return
    wanted = APP_PACKAGES.split()
    if extras:
        wanted += TEST_PACKAGES.split()
    if not importlib.util.find_spec("ensurepip"):
        wanted.append("python3-venv")
    install_system_packages(wanted)
    subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    target = f"{ROOT}[{extras}]" if extras else str(ROOT)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target], check=True)
    done.write_bytes(recipe)


def has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def has_microphone() -> bool:
    probe = "import sounddevice; sounddevice.query_devices(kind='input')"
    return subprocess.run([PYTHON, "-c", probe], capture_output=True, check=False).returncode == 0


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("voicecmd needs Python 3.11 or later.")
    testing = words[:1] == ["test"]
    try:
        set_up("test" if testing else "")
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        sys.exit(f"Setting up failed: {error}")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *words[1:]], cwd=ROOT)
    if not words and not (has_screen() and has_microphone()):
        print("There is no screen or no microphone, so here is the demo.", file=sys.stderr)
        words = ["demo"]
    program = str(PYTHON.with_stem("voicecmd"))
    if os.name == "nt":  # Windows cannot replace a process.
        return subprocess.call([program, *words])
    return os.execv(program, [program, *words])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
