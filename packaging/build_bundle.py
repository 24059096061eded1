"""Bundles the voicecmd that is installed beside PyInstaller into FOLDER/voicecmd, which runs without Python.

python packaging/build_bundle.py FOLDER
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__

START = "from voicecmd.cli.main import main\n\nraise SystemExit(main())\n"
OPTIONS = """
    --noconfirm --log-level WARN --name voicecmd --exclude-module tkinter
    --collect-all voicecmd --collect-all espeakng_loader --collect-data unicode_rbnf
    --hidden-import matplotlib.backends.backend_svg --hidden-import matplotlib.backends.backend_pdf
"""
BY_PLATFORM = {"linux": "--collect-submodules Xlib", "win32": "--collect-submodules pynput"}
# On Linux, sound must go through the host's own libraries, which know where its plug-ins are.
HOST_LIBRARIES = ("libasound.so*", "libportaudio.so*", "libjack.so*")


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as work:
        start = Path(work, "start.py")
        start.write_text(START)
        places = ["--distpath", str(folder), "--workpath", work, "--specpath", work]
        PyInstaller.__main__.run([*OPTIONS.split(), *BY_PLATFORM.get(sys.platform, "").split(), *places, str(start)])
    for pattern in HOST_LIBRARIES:
        for library in (folder / "voicecmd/_internal").glob(pattern):
            library.unlink()
    for words in (["demo"], ["vocabulary", "check", "--vocabulary", "desk-en"]):
        subprocess.run([folder / "voicecmd/voicecmd", *words], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
