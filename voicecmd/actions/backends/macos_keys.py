"""macOS's virtual key codes, which are places on a US keyboard."""

_FUNCTION_CODES = (122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111, 105, 107, 113, 106, 64, 79, 80, 90)
_KEYPAD_CODES = (82, 83, 84, 85, 86, 87, 88, 89, 91, 92)
NAMED = {
    "ctrl": 59,
    "shift": 56,
    "alt": 58,
    "super": 55,
    "rightctrl": 62,
    "rightshift": 60,
    "rightalt": 61,
    "rightsuper": 54,
    "enter": 36,
    "escape": 53,
    "tab": 48,
    "space": 49,
    "backspace": 51,
    "delete": 117,
    "home": 115,
    "end": 119,
    "pageup": 116,
    "pagedown": 121,
    "left": 123,
    "right": 124,
    "down": 125,
    "up": 126,
    "capslock": 57,
    "numpaddecimal": 65,
    "numpadmultiply": 67,
    "numpadplus": 69,
    "numpaddivide": 75,
    "numpadenter": 76,
    "numpadminus": 78,
    **{f"numpad{digit}": code for digit, code in enumerate(_KEYPAD_CODES)},
    **{f"f{number}": code for number, code in enumerate(_FUNCTION_CODES, 1)},
}
MEDIA = 0x100  # Added to the number of a media key, which is sent as another kind of event.
NAMED |= {
    name: MEDIA + number
    for name, number in {
        "volumeup": 0,
        "volumedown": 1,
        "mute": 7,
        "play": 16,
        "nexttrack": 17,
        "previoustrack": 18,
    }.items()
}
US_PRINTING = {character: code for code, character in enumerate("asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `")}
del US_PRINTING[" "]
PRINTING_CODES = sorted([*US_PRINTING.values(), 10])  # 10 is the extra key of ISO keyboards.
