"""The names of keys and chords, as a vocabulary writes them."""

import re
import sys

from voicecmd.errors import VoicecmdError

Chord = tuple[str, ...]  # Members of NAMED, or single characters, in the order that they go down.

MODIFIERS = ("ctrl", "shift", "alt", "super", "rightctrl", "rightshift", "rightalt", "rightsuper")
SHORTCUT_MODIFIERS = frozenset(MODIFIERS) - {"shift", "rightshift"}
MEDIA = ("volumeup", "volumedown", "mute", "play", "nexttrack", "previoustrack")
_EDITING = ("enter", "escape", "tab", "space", "backspace", "delete", "insert")
_MOVING = ("home", "end", "pageup", "pagedown", "up", "down", "left", "right")
_OTHERS = ("menu", "print", "pause", "capslock", "numlock", "scrolllock")
_KEYPAD_SIGNS = ("numpadplus", "numpadminus", "numpadmultiply", "numpaddivide", "numpaddecimal", "numpadenter")
_WORDS = (*MODIFIERS, *_EDITING, *_MOVING, *_OTHERS, *MEDIA, *_KEYPAD_SIGNS)
NAMED = (*_WORDS, *(f"numpad{digit}" for digit in range(10)), *(f"f{number}" for number in range(1, 25)))

_ALIASES = {
    "control": "ctrl",
    "cmd": "super",
    "rightcmd": "rightsuper",
    "win": "super",
    "meta": "super",
    "option": "alt",
    "altgr": "rightalt",
    "return": "enter",
    "esc": "escape",
    "del": "delete",
    "ins": "insert",
    "pgup": "pageup",
    "pgdown": "pagedown",
    "plus": "+",
}
# Names for what differs between platforms: the keys on Linux, on Windows and on macOS.
_BY_PLATFORM = {
    "primary": ("ctrl", "ctrl", "super"),
    "word": ("ctrl", "ctrl", "alt"),
    "switcher": ("alt", "alt", "super"),
    "tabs": ("alt", "ctrl", "super"),
    "linestart": ("home", "home", "super+left"),
    "lineend": ("end", "end", "super+right"),
    "textstart": ("ctrl+home", "ctrl+home", "super+up"),
    "textend": ("ctrl+end", "ctrl+end", "super+down"),
    "back": ("alt+left", "alt+left", "super+["),
    "forward": ("alt+right", "alt+right", "super+]"),
    "redo": ("ctrl+shift+z", "ctrl+y", "super+shift+z"),
    "fullscreen": ("f11", "f11", "ctrl+super+f"),
    "screenshot": ("print", "super+print", "super+shift+3"),
    "desktop": ("super+d", "super+d", "f11"),
}
_PLATFORM_COLUMNS = {"win32": 1, "darwin": 2}
_NUMBERED_TALK_KEY = re.compile(r"mouse([2-9]|[12][0-9])|code[0-9]{1,3}")


def _keys_named(name: str) -> list[str]:
    name = _ALIASES.get(name, name)
    if name in _BY_PLATFORM:
        return _BY_PLATFORM[name][_PLATFORM_COLUMNS.get(sys.platform, 0)].split("+")
    if len(name) == 1 or name in NAMED:
        return [name]
    known = ", ".join(["plus", *_WORDS, *_BY_PLATFORM])
    raise VoicecmdError(f"unknown key {name!r}; a key is one character, f1 to f24, numpad0 to numpad9, {known}")


def _chord(text: str) -> Chord:
    names = re.sub(r"(^|\+)\+$", r"\1plus", text).split("+")
    return tuple(dict.fromkeys(key for name in names for key in _keys_named(name)))


def chords(text: str) -> list[Chord]:
    """Read chords such as `ctrl+a ctrl+c`. Raises VoicecmdError for an unknown key."""
    if not text.strip():
        raise VoicecmdError("no key is named")
    return [_chord(word) for word in text.lower().split()]


def describe(pressed: list[Chord]) -> str:
    """Write chords as `chords` reads them, and as this platform's keyboard labels them."""
    text = " ".join("+".join(chord) for chord in pressed)
    return text.replace("super", "cmd") if sys.platform == "darwin" else text


def talk_key(text: str) -> str:
    """Read the one key to talk with: a key's name, `codeN` for the platform's key N, or `mouseN` for a button."""
    if _NUMBERED_TALK_KEY.fullmatch(text.lower()):
        return text.lower()
    pressed = [key for chord in chords(text) for key in chord]
    if len(pressed) > 1:
        raise VoicecmdError("The key to talk with is a single key, or a mouse button such as mouse4.")
    return pressed[0]
