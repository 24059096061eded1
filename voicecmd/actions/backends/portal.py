"""GNOME and KDE on Wayland, through the RemoteDesktop portal."""

import contextlib
import itertools
import os
import shutil
import string
import time
from collections.abc import Callable
from typing import NamedTuple

from jeepney import DBusAddress, new_method_call

from voicecmd import storage
from voicecmd.actions.backends import linux_clipboard, linux_keys
from voicecmd.actions.backends.base import CONTROL_CHARACTERS, DIRECTIONS, Desktop, Window
from voicecmd.actions.backends.portal_bus import Bus, Options, Refused
from voicecmd.actions.backends.portal_shortcut import Shortcut
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary.steps import Ability

_PORTAL = "RemoteDesktop"
_KEYBOARD_AND_POINTER = 3
_MONITORS = 1
_UNTIL_REVOKED = 2
_REMEMBERING_VERSION = 2
_PLACE = 1 << 29  # Added to an evdev code, to tell it from a keysym, whose top three bits are clear.
_WAKING_S = 1  # A new virtual keyboard's first keys are lost.
_PASTING_S = 0.3  # For the clipboard to change hands, and then for the program to read it.

# The compositor drops a keysym that the layout lacks, without a word. Every Latin layout has these.
_ALWAYS_LATIN = set(string.ascii_letters + string.digits + " .,-_:;!?()/=+*%")
_OTHER_SCRIPTS = frozenset(
    "af am ara bd bg bt by eg et ge gr il in iq ir kg kh kz la lk ma mk mm mn mv np pk rs ru sy th tj ua uz".split()  # noqa: SIM905
)
_SHORTCUTS = {
    "GNOME": {"maximize": ("super", "up"), "restore": ("super", "down"), "minimize": ("super", "h")},
    "KDE": {"maximize": ("super", "pageup"), "restore": ("super", "pageup"), "minimize": ("super", "pagedown")},
}
_KDE_LAYOUTS = DBusAddress("/Layouts", "org.kde.keyboard", "org.kde.KeyboardLayouts")

_NO_PORTAL = "This desktop has no RemoteDesktop portal: install its xdg-desktop-portal package, or choose X11."
_NO_CONSENT = "Control of the desktop was not allowed. Start voicecmd again to be asked again."
_NO_WINDOWS = "This desktop tells no program which windows are open, so none can be found by its name."


class _Screen(NamedTuple):
    stream: int
    x: int
    y: int
    width: int
    height: int

    def distance(self, x: float, y: float) -> float:
        """Return how far outside the screen a point lies."""
        return max(self.x - x, x - self.x - self.width, 0) + max(self.y - y, y - self.y - self.height, 0)


class Portal(Desktop):
    """The session starts with the first action or `prepare`, and again if the desktop ends it, as locking does."""

    def __init__(self) -> None:
        super().__init__()
        self._bus = Bus()
        self._version = self._bus.version(_PORTAL)
        self._shortcut = Shortcut(self._bus)
        self._kde = "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "")
        self._session = ""
        self._screens: list[_Screen] = []
        self._refusal = "" if self._version else _NO_PORTAL
        # On GNOME, wl-copy must take the focus for a moment. Through XWayland, xclip need not.
        through_x = os.environ.get("DISPLAY") and shutil.which("xclip") and not self._kde
        self._clipboard = linux_clipboard.X11 if through_x else linux_clipboard.WAYLAND

    def limits(self) -> dict[Ability, str]:
        limits = {Ability.FOCUS: _NO_WINDOWS} | self._clipboard.limits() | self._shortcut.limits()
        if self._refusal:
            limits |= dict.fromkeys((Ability.KEYS, Ability.POINTER, Ability.WINDOWS), self._refusal)
        return limits

    def _start(self) -> None:
        token_path = storage.home() / "desktop-consent"
        devices: Options = {"types": ("u", _KEYBOARD_AND_POINTER)}
        if self._version >= _REMEMBERING_VERSION:
            devices["persist_mode"] = ("u", _UNTIL_REVOKED)
            if token_path.exists():
                devices["restore_token"] = ("s", storage.read_text(token_path))
        session = self._bus.create_session(_PORTAL)
        self._bus.request(_PORTAL, "SelectDevices", "o", session, options=devices)
        # The pointer is placed relative to a shared screen. Its picture is never opened.
        sources: Options = {"types": ("u", _MONITORS), "multiple": ("b", True)}
        with contextlib.suppress(VoicecmdError):
            self._bus.request("ScreenCast", "SelectSources", "o", session, options=sources)
        granted = self._bus.request(_PORTAL, "Start", "os", session, "", options={})
        if not granted.get("devices"):
            self._bus.close_session(session)
            raise Refused("Neither the keyboard nor the pointer was allowed.")
        if token := granted.get("restore_token"):
            storage.write(token_path, token.encode())
        self._screens = [
            _Screen(stream, *details.get("position", ("", (0, 0)))[1], *details["size"][1])
            for stream, details in granted.get("streams", ())
            if "size" in details
        ]
        self._session = session

    def prepare(self) -> None:
        with self._keyboard_lock:
            if self._session or self._refusal:
                return
            try:
                self._start()
            except Refused:
                self._refusal = _NO_CONSENT
                raise VoicecmdError(_NO_CONSENT) from None
            for down in (True, False):
                self._call("NotifyKeyboardKeycode", "iu", linux_keys.NAMED["shift"][1], int(down))
            time.sleep(_WAKING_S)

    def _call(self, method: str, signature: str, *arguments: object) -> None:
        if self._refusal:
            raise VoicecmdError(self._refusal)
        self._bus.call(_PORTAL, method, "oa{sv}" + signature, self._session, {}, *arguments)

    def _notify(self, method: str, signature: str, *arguments: object) -> None:
        if self._session:
            with contextlib.suppress(VoicecmdError):
                self._call(method, signature, *arguments)
                return
            self._bus.close_session(self._session)
            self._session = ""
        self.prepare()
        self._call(method, signature, *arguments)

    def _layout(self) -> str:
        """Return the XKB name of the layout in use, such as `ru`; nothing if it is not known."""
        with contextlib.suppress(VoicecmdError):
            if self._kde:
                (layouts,) = self._bus.send(new_method_call(_KDE_LAYOUTS, "getLayoutsList"))
                (index,) = self._bus.send(new_method_call(_KDE_LAYOUTS, "getLayout"))
                return str(layouts[index][0])
            (settings,) = self._bus.call("Settings", "ReadAll", "as", ["org.gnome.desktop.input-sources"])
            for values in settings.values():
                configured = values["sources"][1]
                latest = [source for source in values["mru-sources"][1] if source in configured]
                for _kind, name in latest + configured:
                    return str(name).split("+")[0]
        return ""

    def _codes(self, key: str, *, shortcut: bool) -> list[int]:
        by_place = key in linux_keys.BY_PLACE or (len(key) == 1 and self._layout() in _OTHER_SCRIPTS)
        if by_place and (codes := linux_keys.us_codes(key)):
            return [_PLACE + code for code in codes]
        return [linux_keys.keysym(key)]

    def _send_key(self, code: int, *, down: bool) -> None:
        if not down and not self._session:  # Its keys went up when it ended.
            return
        method = "NotifyKeyboardKeycode" if code >= _PLACE else "NotifyKeyboardKeysym"
        self._notify(method, "iu", code % _PLACE, int(down))

    def _type(self, text: str) -> None:
        layout = self._layout()
        on_keys = {" "} if layout in _OTHER_SCRIPTS else _ALWAYS_LATIN
        for control, characters in itertools.groupby(text, CONTROL_CHARACTERS.__contains__):
            piece = "".join(characters)
            if control or on_keys.issuperset(piece):
                for character in piece:
                    self._tap([linux_keys.keysym(linux_keys.name_of(character))])
            else:
                self._paste(piece)

    def _paste(self, text: str) -> None:
        """Paste with Shift+Insert, which terminals know too, though they take the primary selection."""
        self.prepare()
        earlier = self._clipboard.read()
        self._clipboard.write(text)
        self._clipboard.write(text, primary=True)
        time.sleep(_PASTING_S)
        try:
            self._tap([linux_keys.keysym("shift"), linux_keys.keysym("insert")])
            time.sleep(_PASTING_S)
        finally:
            self.copy(earlier)

    def copy(self, text: str) -> None:
        self._clipboard.write(text)
        time.sleep(_PASTING_S)

    def point(self, x: float, y: float) -> None:
        self.prepare()
        if not self._screens:
            raise VoicecmdError(self._refusal or "No screen was shared with voicecmd, so it cannot place the pointer.")
        left = min(screen.x for screen in self._screens)
        top = min(screen.y for screen in self._screens)
        right = max(screen.x + screen.width for screen in self._screens)
        bottom = max(screen.y + screen.height for screen in self._screens)
        x = left + x * (right - left)
        y = top + y * (bottom - top)
        self.move(0, 0)  # A session that has ended is replaced here, and its streams with it.
        screen = min(self._screens, key=lambda screen: screen.distance(x, y))
        self._call("NotifyPointerMotionAbsolute", "udd", screen.stream, x - screen.x, y - screen.y)

    def move(self, x_pixels: int, y_pixels: int) -> None:
        self._notify("NotifyPointerMotion", "dd", x_pixels, y_pixels)

    def button(self, name: str, *, down: bool) -> None:
        self._notify("NotifyPointerButton", "iu", linux_keys.BUTTON_CODES[name], int(down))

    def scroll(self, direction: str, notches: int) -> None:
        x, y = DIRECTIONS[direction]
        axis = 0 if y else 1
        for _ in range(notches):
            self._notify("NotifyPointerAxisDiscrete", "ui", axis, x + y)

    def focus(self) -> Window:
        return Window()

    def windows(self) -> list[Window]:
        return []

    def activate(self, window: Window) -> None:
        raise VoicecmdError(_NO_WINDOWS)

    def arrange(self, change: str) -> None:
        """Press the desktop's own default shortcut."""
        chord = ("alt", "f4") if change == "close" else _SHORTCUTS["KDE" if self._kde else "GNOME"][change]
        self.press(*chord)
        self.release(*chord)

    def watch(self, key: str, on_change: Callable[[bool], None]) -> Callable[[], None]:
        return self._shortcut.watch(key, on_change)

    def close(self) -> None:
        """Leaving the bus ends the session, and the compositor then releases its keys."""
        self._refusal = "The connection to the desktop is closed."
        self._bus.close()
