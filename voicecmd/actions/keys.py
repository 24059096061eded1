"""Names of keys, with the keysyms that X11 and Wayland know them by."""

from voicecmd.errors import VoicecmdError

MODIFIERS = {"ctrl": "Control_L", "shift": "Shift_L", "alt": "Alt_L", "super": "Super_L"}
NAMED = MODIFIERS | {
    "enter": "Return",
    "escape": "Escape",
    "tab": "Tab",
    "space": "space",
    "backspace": "BackSpace",
    "delete": "Delete",
    "insert": "Insert",
    "home": "Home",
    "end": "End",
    "pageup": "Prior",
    "pagedown": "Next",
    "up": "Up",
    "down": "Down",
    "left": "Left",
    "right": "Right",
    "menu": "Menu",
    "print": "Print",
    "pause": "Pause",
    "capslock": "Caps_Lock",
    "scrolllock": "Scroll_Lock",
    "rightctrl": "Control_R",
    "rightshift": "Shift_R",
    "volumeup": "XF86AudioRaiseVolume",
    "volumedown": "XF86AudioLowerVolume",
    "mute": "XF86AudioMute",
    "play": "XF86AudioPlay",
    "nexttrack": "XF86AudioNext",
    "previoustrack": "XF86AudioPrev",
    **{f"f{number}": f"F{number}" for number in range(1, 21)},
}
TALK_BUTTONS = {
    "mouse2": 2,
    "mouse3": 3,
    "mouse4": 8,
    "mouse5": 9,
}  # Middle, right, back and forward, as X numbers them.
_ALIASES = {"control": "ctrl", "cmd": "super", "win": "super", "meta": "super", "return": "enter", "esc": "escape"}
_ALIASES |= {"del": "delete", "ins": "insert", "pgup": "pageup", "pgdown": "pagedown", "plus": "+"}

Chord = list[str]  # Keys of NAMED, or single characters.


def chords(text: str) -> list[Chord]:
    """Read chords such as `ctrl+a ctrl+c`."""
    found = [
        [_ALIASES.get(name, name) for name in chord.replace("++", "+plus").split("+")] for chord in text.lower().split()
    ]
    for name in (name for chord in found or [[""]] for name in chord):
        if len(name) != 1 and name not in NAMED:
            raise VoicecmdError(f"Unknown key {name!r}. A key is one character, plus, or one of {', '.join(NAMED)}.")
    return found


def talk_key(text: str) -> str:
    """Read the one key or mouse button to talk with."""
    if text.lower() in TALK_BUTTONS:
        return text.lower()
    (name, *more), *others = chords(text)
    if more or others:
        raise VoicecmdError(f"The key to talk with is a single key, or one of {', '.join(TALK_BUTTONS)}.")
    return name
