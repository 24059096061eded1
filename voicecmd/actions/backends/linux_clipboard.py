"""The clipboard on Linux, through programs that go on serving it after voicecmd has quit."""

import shutil
import subprocess
from typing import NamedTuple

from voicecmd.actions import processes
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary.steps import Ability

_PATIENCE_S = 5


class Clipboard(NamedTuple):
    package: str
    writer: tuple[str, ...]
    reader: tuple[str, ...]
    primary_option: tuple[str, ...]

    def limits(self) -> dict[Ability, str]:
        if shutil.which(self.writer[0]):
            return {}
        return {Ability.CLIPBOARD: f"The clipboard needs the package {self.package}: install it."}

    def write(self, text: str, *, primary: bool = False) -> None:
        """Set the clipboard or, with `primary`, the selection that the middle button pastes."""
        if reason := self.limits().get(Ability.CLIPBOARD):
            raise VoicecmdError(reason)
        subprocess.run(
            self.writer + self.primary_option if primary else self.writer,
            input=text.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=processes.environment(),
            timeout=_PATIENCE_S,
            start_new_session=True,
            check=True,
        )

    def read(self) -> str:
        """Return the clipboard's text, or nothing if it holds none."""
        return processes.output(self.reader)


X11 = Clipboard(
    "xclip",
    ("xclip", "-selection", "clipboard"),
    ("xclip", "-selection", "clipboard", "-out"),
    ("-selection", "primary"),
)
WAYLAND = Clipboard(
    "wl-clipboard",
    ("wl-copy", "--type", "text/plain"),
    ("wl-paste", "--no-newline", "--type", "text"),
    ("--primary",),
)
