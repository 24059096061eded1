"""voicecmd's own entries on a Linux desktop: in the menu, and among the programs that start at login."""

import re
import sys
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import platformdirs

from voicecmd import storage
from voicecmd.errors import VoicecmdError

AVAILABLE = sys.platform == "linux"

_ENTRY = """[Desktop Entry]
Type=Application
Name=voicecmd
GenericName=Voice Commands
GenericName[ru]=Голосовые команды
Comment=Drive the desktop by voice, offline
Comment[ru]=Управление компьютером голосом, без интернета
Exec={command}
Icon={icon}
Terminal=false
Categories=Utility;Accessibility;
Keywords=speech;voice;microphone;
StartupWMClass=voicecmd
"""


def _quoted(word: str) -> str:
    """Quote a word of an Exec line. The line is unescaped once as a value, and again as a command."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", word)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'


def _command() -> list[str]:
    """Return what starts this very installation, which need not be on the PATH."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    if (script := Path(sys.executable).with_name("voicecmd")).exists():  # Its process then has the program's name.
        return [str(script)]
    return [sys.executable, "-P", "-m", "voicecmd"]  # -P, lest a folder named voicecmd at home be imported instead.


class Launcher(NamedTuple):
    """A desktop entry in one of the user's folders. Adding and removing raise VoicecmdError."""

    base: Callable[[], Path]
    folder: str

    @property
    def path(self) -> Path:
        return self.base() / self.folder / "voicecmd.desktop"

    def exists(self) -> bool:
        return self.path.exists()

    def add(self) -> None:
        icon = resources.files("voicecmd.assets") / "icon.svg"
        entry = _ENTRY.format(command=" ".join(map(_quoted, _command())), icon=icon)
        storage.write(self.path, entry.encode())

    def remove(self) -> None:
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise VoicecmdError(f"Cannot remove {self.path}: {error.strerror}.") from None


MENU = Launcher(platformdirs.user_data_path, "applications")
LOGIN = Launcher(platformdirs.user_config_path, "autostart")
