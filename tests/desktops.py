"""Desktops for actions to be tried on: a window manager on X11, Sway, and GNOME's compositor with its portals."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from tests import rig
from tests.rig import until
from voicecmd.actions.backends import linux_keys
from voicecmd.actions.runner import Runner
from voicecmd.vocabulary import steps

MIXED = "Hello, ď Привет 你好 ~{$x}\n\tend"
PORTALS = ("xdg-desktop-portal-gnome", "xdg-desktop-portal")
# With no service folders, the bus starts nothing by itself, and so leaves nothing behind.
BUS = """<busconfig><type>session</type><listen>unix:path={folder}/bus</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>"""


class Actor:
    """Runs actions that are written as in a vocabulary, and keeps the problems and sounds."""

    def __init__(self, **options):
        self.problems = []
        self.sounds = []
        self.runner = Runner(self.problems.append, play=self.sounds.append, **options)

    def __call__(self, *data):
        return self.runner.run(steps.from_data(list(data)))

    def do(self, *data):
        assert self(*data).result(3 * rig.PATIENCE_S), self.problems

    def close(self):
        self.runner.close()


def actor(**options):
    return contextlib.closing(Actor(**options))


class Menu:
    """A desktop's menu that holds only what a test adds."""

    def __init__(self, home, patch):
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        patch.setenv("XDG_DATA_DIRS", str(home / "system"))
        patch.setenv("XDG_CONFIG_HOME", str(home / "config"))
        self.folder = home / "system/applications"
        self.folder.mkdir(parents=True)

    def add(self, name, title, command, *lines):
        entry = ["[Desktop Entry]", "Type=Application", f"Name={title}", f"Exec={command}", *lines]
        (self.folder / f"{name}.desktop").write_text("\n".join(entry))

    def add_notepad(self, folder):
        command = f'"{sys.executable}" "{Path(__file__).with_name("notepad.py")}" "{folder}"'
        self.add("notepad", "Plain Notepad", command, "Categories=TextEditor;")


@contextlib.contextmanager
def runtime_folder(patch):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:  # A socket's path must be short.
        patch.setenv("XDG_RUNTIME_DIR", name)
        patch.delenv("DISPLAY", raising=False)
        yield Path(name)


@contextlib.contextmanager
def session_bus(patch, folder):
    rig.require("dbus-daemon")
    (folder / "bus.conf").write_text(BUS.format(folder=folder))
    with rig.Program("dbus-daemon", "--print-address", f"--config-file={folder}/bus.conf") as bus:
        patch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.expect("unix:").strip())
        yield


@contextlib.contextmanager
def openbox():
    """A window manager on an X server of its own."""
    rig.require("Xvfb", "openbox")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", "")  # So that it is put back.
        server, watcher = rig.start_x_server()
        try:
            themes = os.environ | {"XDG_DATA_DIRS": "/usr/share"}
            with rig.Program("openbox", "--startup", "echo managing", env=themes) as manager:
                manager.expect("managing")
                yield
        finally:
            watcher.communicate()
            server.communicate()


@contextlib.contextmanager
def sway():
    """A headless compositor. It will not run as root, so there it runs as nobody."""
    rig.require("sway", "wl-copy")
    with pytest.MonkeyPatch.context() as patch, runtime_folder(patch) as folder:
        (folder / "config").write_text("output * resolution 900x900\ndefault_border none\nxwayland disable\n")
        user = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}
        if user:
            shutil.chown(folder, **user)
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        environment = headless | {"PATH": os.defpath, "XDG_RUNTIME_DIR": str(folder)}
        with rig.Program("sway", "-c", folder / "config", env=environment, **user):
            patch.setenv("WAYLAND_DISPLAY", str(until(lambda: next(folder.glob("wayland-?"), None))))
            patch.setenv("QT_QPA_PLATFORM", "wayland")
            yield


class Hand:
    """The user's own keyboard under Mutter, which needs no consent."""

    def __init__(self):
        self._bus = open_dbus_connection()
        name = "org.gnome.Mutter.RemoteDesktop"
        (path,) = self._call(DBusAddress("/org/gnome/Mutter/RemoteDesktop", name, name), "CreateSession")
        self._session = DBusAddress(path, name, name + ".Session")
        self._call(self._session, "Start")
        self.press("shift")

    def _call(self, address, method, *signature_and_body):
        return unwrap_msg(self._bus.send_and_get_reply(new_method_call(address, method, *signature_and_body)))

    def press(self, *chord):
        for down, order in ((True, chord), (False, chord[::-1])):
            for key in order:
                self._call(self._session, "NotifyKeyboardKeycode", "ub", (linux_keys.us_codes(key)[0], down))

    def close(self):
        self._bus.close()


def on_bus(name):
    command = ["dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"]
    return f'"{name}"' in subprocess.check_output(command, text=True)


@contextlib.contextmanager
def gnome():
    """Mutter with no screen, XWayland, and GNOME's portals."""
    rig.require("mutter", "Xwayland", "pipewire", "wl-copy", "xclip", *(f"/usr/libexec/{portal}" for portal in PORTALS))
    with contextlib.ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        folder = stack.enter_context(runtime_folder(patch))
        for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            patch.setenv(name, str(folder))
        patch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
        patch.setenv("GSETTINGS_BACKEND", "keyfile")
        patch.setenv("GSK_RENDERER", "cairo")
        patch.setenv("GTK_A11Y", "none")
        stack.enter_context(session_bus(patch, folder))
        stack.enter_context(rig.Program("pipewire"))
        until((folder / "pipewire-0").exists)
        screen = ["--virtual-monitor", "900x900", "--wayland-display", "wayland-test"]
        mutter = stack.enter_context(rig.Program("mutter", "--headless", "--wayland", *screen))
        stack.callback(mutter.process.wait)
        stack.callback(mutter.process.terminate)  # So that it ends XWayland, and removes its socket.
        patch.setenv("DISPLAY", re.search(r"display (:\d+)", mutter.expect("public X11 display"))[1])
        patch.setenv("XAUTHORITY", str(until(lambda: next(folder.glob(".mutter-Xwaylandauth.*"), None))))
        until(lambda: (folder / "wayland-test").exists() and on_bus("org.gnome.Mutter.RemoteDesktop"))
        patch.setenv("WAYLAND_DISPLAY", "wayland-test")
        patch.setenv("QT_QPA_PLATFORM", "wayland")
        hand = stack.enter_context(contextlib.closing(Hand()))
        names = ("org.freedesktop.impl.portal.desktop.gnome", "org.freedesktop.portal.Desktop")
        for portal, name in zip(PORTALS, names, strict=True):
            stack.enter_context(rig.Program(f"/usr/libexec/{portal}"))
            until(lambda name=name: on_bus(name))
        yield hand
