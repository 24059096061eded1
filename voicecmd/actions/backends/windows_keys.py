"""Windows' virtual keys."""

from voicecmd.vocabulary import keys

EXTENDED = 0x100  # Added to a key that shares its scan code with another, as the arrows do with the keypad.

_PLAIN = {
    "ctrl": 0xA2,
    "shift": 0xA0,
    "alt": 0xA4,
    "rightshift": 0xA1,
    "enter": 0x0D,
    "escape": 0x1B,
    "tab": 0x09,
    "space": 0x20,
    "backspace": 0x08,
    "pause": 0x13,
    "capslock": 0x14,
    "scrolllock": 0x91,
    "numpadmultiply": 0x6A,
    "numpadplus": 0x6B,
    "numpadminus": 0x6D,
    "numpaddecimal": 0x6E,
    **{f"numpad{digit}": 0x60 + digit for digit in range(10)},
    **{f"f{number}": 0x6F + number for number in range(1, 25)},
}
_EXTENDED = {
    "super": 0x5B,
    "rightsuper": 0x5C,
    "rightctrl": 0xA3,
    "rightalt": 0xA5,
    "pageup": 0x21,
    "pagedown": 0x22,
    "end": 0x23,
    "home": 0x24,
    "left": 0x25,
    "up": 0x26,
    "right": 0x27,
    "down": 0x28,
    "print": 0x2C,
    "insert": 0x2D,
    "delete": 0x2E,
    "menu": 0x5D,
    "numlock": 0x90,
    "numpaddivide": 0x6F,
    "numpadenter": 0x0D,
    "mute": 0xAD,
    "volumedown": 0xAE,
    "volumeup": 0xAF,
    "nexttrack": 0xB0,
    "previoustrack": 0xB1,
    "play": 0xB3,
}
NAMED = _PLAIN | {name: EXTENDED + key for name, key in _EXTENDED.items()}
MODIFIERS = [NAMED[name] for name in keys.MODIFIERS]
US_SIGNS = dict(zip(";=,-./`[\\]'", [*range(0xBA, 0xC1), *range(0xDB, 0xDF)], strict=True))

_RIGHT_SHIFT_SCAN = 0x36
_EITHER_SIDE = {0x10: "shift", 0x11: "ctrl", 0x12: "alt"}


def sided(key: int, scan_code: int) -> int:
    """Return the left or right modifier that a key message stands for. Any other key is returned as it is."""
    if key not in _EITHER_SIDE:
        return key
    side = "right" if scan_code >= EXTENDED or scan_code == _RIGHT_SHIFT_SCAN else ""
    return NAMED[side + _EITHER_SIDE[key]] % EXTENDED
