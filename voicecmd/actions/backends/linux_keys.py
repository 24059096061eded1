"""Keys as Linux knows them: by keysym, which is a meaning, and by evdev code, which is a place."""

from Xlib import XK

from voicecmd.actions.backends.base import CONTROL_CHARACTERS

X_OFFSET = 8  # An X or XKB keycode is the evdev code plus this.
BUTTON_CODES = {"left": 0x110, "right": 0x111, "middle": 0x112}

_FUNCTION_CODES = (*range(59, 69), 87, 88, *range(183, 195))
_KEYPAD_CODES = (82, 79, 80, 81, 75, 76, 77, 71, 72, 73)
NAMED = {
    "ctrl": ("Control_L", 29),
    "shift": ("Shift_L", 42),
    "alt": ("Alt_L", 56),
    "super": ("Super_L", 125),
    "rightctrl": ("Control_R", 97),
    "rightshift": ("Shift_R", 54),
    "rightalt": ("Alt_R", 100),
    "rightsuper": ("Super_R", 126),
    "enter": ("Return", 28),
    "escape": ("Escape", 1),
    "tab": ("Tab", 15),
    "space": ("space", 57),
    "backspace": ("BackSpace", 14),
    "delete": ("Delete", 111),
    "insert": ("Insert", 110),
    "home": ("Home", 102),
    "end": ("End", 107),
    "pageup": ("Prior", 104),
    "pagedown": ("Next", 109),
    "up": ("Up", 103),
    "down": ("Down", 108),
    "left": ("Left", 105),
    "right": ("Right", 106),
    "menu": ("Menu", 127),
    "print": ("Print", 99),
    "pause": ("Pause", 119),
    "capslock": ("Caps_Lock", 58),
    "numlock": ("Num_Lock", 69),
    "scrolllock": ("Scroll_Lock", 70),
    "volumeup": ("XF86AudioRaiseVolume", 115),
    "volumedown": ("XF86AudioLowerVolume", 114),
    "mute": ("XF86AudioMute", 113),
    "play": ("XF86AudioPlay", 164),
    "nexttrack": ("XF86AudioNext", 163),
    "previoustrack": ("XF86AudioPrev", 165),
    "numpadplus": ("KP_Add", 78),
    "numpadminus": ("KP_Subtract", 74),
    "numpadmultiply": ("KP_Multiply", 55),
    "numpaddivide": ("KP_Divide", 98),
    "numpaddecimal": ("KP_Decimal", 83),
    "numpadenter": ("KP_Enter", 96),
    **{f"numpad{digit}": (f"KP_{digit}", code) for digit, code in enumerate(_KEYPAD_CODES)},
    **{f"f{number}": (f"F{number}", code) for number, code in enumerate(_FUNCTION_CODES, 1)},
}
# Keys whose keysym changes with Num Lock or the layout, though users mean the same key.
BY_PLACE = {"rightalt", *(name for name in NAMED if name.startswith("numpad")), *(f"f{n}" for n in range(13, 25))}

# The rows of a US keyboard: the first key's code, and the characters without and with Shift.
_US_ROWS = (
    (2, "1234567890-=", "!@#$%^&*()_+"),
    (16, "qwertyuiop[]", "QWERTYUIOP{}"),
    (30, "asdfghjkl;'`", 'ASDFGHJKL:"~'),
    (43, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
)
PRINTING_CODES = [code for first, plain, _ in _US_ROWS for code in range(first, first + len(plain))]
_UNICODE_KEYSYMS = 0x1000000

XK.load_keysym_group("xf86")


def name_of(character: str) -> str:
    """Return the key that a character of typed text stands for."""
    return "space" if character == " " else CONTROL_CHARACTERS.get(character, character)


def keysym(key: str) -> int:
    if key in NAMED:
        return int(XK.string_to_keysym(NAMED[key][0].replace("XF86", "XF86_")))
    return ord(key) if ord(key) < 0x100 else _UNICODE_KEYSYMS + ord(key)


def us_codes(key: str) -> list[int]:
    """Return the evdev codes that make a key on a US keyboard, Shift's first; none if it has no such key."""
    if key in NAMED:
        return [NAMED[key][1]]
    for first, plain, shifted in _US_ROWS:
        if key in plain:
            return [first + plain.index(key)]
        if key in shifted:
            return [NAMED["shift"][1], first + shifted.index(key)]
    return []


def batches(text: str, lacking: set[str], room: int) -> list[str]:
    """Cut text into pieces, each with at most `room` different characters of `lacking`."""
    pieces = [""]
    seen: set[str] = set()
    for character in text:
        if character in lacking and character not in seen:
            if len(seen) == room:
                pieces.append("")
                seen.clear()
            seen.add(character)
        pieces[-1] += character
    return pieces
