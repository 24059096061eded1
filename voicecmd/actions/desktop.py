"""The one place where a platform's back end is chosen."""

import os
import sys

from voicecmd.actions.backends.base import Desktop
from voicecmd.errors import VoicecmdError


def _wayland() -> Desktop:
    from voicecmd.actions.backends import wayland, wlroots

    connection = wayland.Connection()
    if wlroots.KEYBOARDS in connection.globals:
        return wlroots.Wlroots(connection)
    connection.close()
    from voicecmd.actions.backends.portal import Portal

    return Portal()


def connect() -> Desktop:
    """Connect to the user's desktop. Raises VoicecmdError where there is none."""
    if sys.platform == "win32":
        from voicecmd.actions.backends.windows import Windows

        return Windows()
    if sys.platform == "darwin":
        from voicecmd.actions.backends.macos import MacOS

        return MacOS()
    if os.environ.get("WAYLAND_DISPLAY"):
        return _wayland()
    if os.environ.get("DISPLAY"):
        from voicecmd.actions.backends.x11 import X11

        return X11()
    raise VoicecmdError("There is no desktop: neither DISPLAY nor WAYLAND_DISPLAY is set.")
