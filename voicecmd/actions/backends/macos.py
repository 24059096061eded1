"""macOS, through Quartz events. It has never been run.

Carbon's text input functions trap when they are called off the main thread under Qt, so none is called here.
"""

import os
import threading
import time
from collections.abc import Callable
from typing import Any

import AppKit
import HIServices
import pyperclip
import Quartz

from voicecmd.actions.backends import macos_keys
from voicecmd.actions.backends.base import CONTROL_CHARACTERS, DIRECTIONS, Desktop, Window
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary.steps import Ability

_FLAGS = {
    macos_keys.NAMED[side + name]: flag
    for name, flag in {
        "shift": Quartz.kCGEventFlagMaskShift,
        "ctrl": Quartz.kCGEventFlagMaskControl,
        "alt": Quartz.kCGEventFlagMaskAlternate,
        "super": Quartz.kCGEventFlagMaskCommand,
    }.items()
    for side in ("", "right")
}
# Each button's number, and its events: down, up and dragged.
_BUTTONS = {
    "left": (0, Quartz.kCGEventLeftMouseDown, Quartz.kCGEventLeftMouseUp, Quartz.kCGEventLeftMouseDragged),
    "right": (1, Quartz.kCGEventRightMouseDown, Quartz.kCGEventRightMouseUp, Quartz.kCGEventRightMouseDragged),
    "middle": (2, Quartz.kCGEventOtherMouseDown, Quartz.kCGEventOtherMouseUp, Quartz.kCGEventOtherMouseDragged),
}
_TALK_BUTTONS = {2: 2, 3: 1}  # Later buttons are numbered 1 lower.
_MEDIA_SUBTYPE = 8
_MEDIA_DOWN = 0xA00
_MEDIA_UP = 0xB00
_MOST_SCREENS = 16
_DOUBLE_CLICK_S = 0.15
_POLL_S = 0.01
_SHORTCUTS = {
    "maximize": ("ctrl", "super", "f"),
    "restore": ("ctrl", "super", "f"),
    "minimize": ("super", "m"),
    "close": ("super", "w"),
}
_NO_PERMISSION = "Allow voicecmd in System Settings, under Privacy & Security, Accessibility."


def _character_of(code: int) -> str:
    """Return what a key makes in the present layout."""
    event = Quartz.CGEventCreateKeyboardEvent(None, code, True)
    Quartz.CGEventSetFlags(event, 0)
    _length, text = Quartz.CGEventKeyboardGetUnicodeString(event, 4, None, None)
    return str(text).lower()


def _media_event(number: int, *, down: bool) -> Any:
    state = _MEDIA_DOWN if down else _MEDIA_UP
    make = AppKit.NSEvent.otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2_
    event = make(AppKit.NSEventTypeSystemDefined, (0, 0), state, 0, 0, None, _MEDIA_SUBTYPE, number << 16 | state, -1)
    return event.CGEvent()


def _pointer() -> tuple[float, float]:
    place = Quartz.CGEventGetLocation(Quartz.CGEventCreate(None))
    return place.x, place.y


class MacOS(Desktop):
    """Each event carries its own modifier flags, so those that the user holds have no effect."""

    def __init__(self) -> None:
        super().__init__()
        self._modifiers: set[int] = set()
        self._button_down = ""
        self._clicks = 0
        self._clicked_at = 0.0

    def limits(self) -> dict[Ability, str]:
        if HIServices.AXIsProcessTrusted():
            return {}
        return dict.fromkeys((Ability.KEYS, Ability.POINTER, Ability.WINDOWS, Ability.TALK_KEY), _NO_PERMISSION)

    def prepare(self) -> None:
        HIServices.AXIsProcessTrustedWithOptions({HIServices.kAXTrustedCheckOptionPrompt: True})

    def _post(self, event: Any) -> None:
        self.require(Ability.KEYS)  # Without permission, macOS drops events in silence.
        Quartz.CGEventSetFlags(event, sum({_FLAGS[code] for code in self._modifiers}))
        Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)

    def _codes(self, key: str, *, shortcut: bool) -> list[int]:
        if key in macos_keys.NAMED:
            return [macos_keys.NAMED[key]]
        for code in macos_keys.PRINTING_CODES:
            if _character_of(code) == key:
                return [code]
        if key in macos_keys.US_PRINTING:
            return [macos_keys.US_PRINTING[key]]
        if key == "+":
            return [macos_keys.NAMED["numpadplus"]]
        raise VoicecmdError(f"A Mac has no key {key}.")

    def _send_key(self, code: int, *, down: bool) -> None:
        if code in _FLAGS:
            self._modifiers = self._modifiers | {code} if down else self._modifiers - {code}
        if code >= macos_keys.MEDIA:
            self._post(_media_event(code - macos_keys.MEDIA, down=down))
        else:
            self._post(Quartz.CGEventCreateKeyboardEvent(None, code, down))

    def _type(self, text: str) -> None:
        for character in text:
            if character in CONTROL_CHARACTERS:
                self._tap([macos_keys.NAMED[CONTROL_CHARACTERS[character]]])
                continue
            units = len(character.encode("utf-16-le")) // 2
            for down in (True, False):
                event = Quartz.CGEventCreateKeyboardEvent(None, 0, down)
                Quartz.CGEventKeyboardSetUnicodeString(event, units, character)
                self._post(event)

    def copy(self, text: str) -> None:
        pyperclip.copy(text)

    def _place(self, x: float, y: float) -> None:
        kind = Quartz.kCGEventMouseMoved
        number = 0
        if self._button_down:
            number, _, _, kind = _BUTTONS[self._button_down]
        self._clicked_at = 0.0
        self._post(Quartz.CGEventCreateMouseEvent(None, kind, (x, y), number))
        time.sleep(_POLL_S)  # Until the pointer is there, a click would read its old place.

    def point(self, x: float, y: float) -> None:
        _error, screens, _count = Quartz.CGGetActiveDisplayList(_MOST_SCREENS, None, None)
        whole = Quartz.CGDisplayBounds(Quartz.CGMainDisplayID())
        for screen in screens:
            whole = Quartz.CGRectUnion(whole, Quartz.CGDisplayBounds(screen))
        self._place(whole.origin.x + x * whole.size.width, whole.origin.y + y * whole.size.height)

    def move(self, x_pixels: int, y_pixels: int) -> None:
        x, y = _pointer()
        self._place(x + x_pixels, y + y_pixels)

    def button(self, name: str, *, down: bool) -> None:
        """Programs know a double click by the count that it carries."""
        number, pressing, releasing, _ = _BUTTONS[name]
        if down:
            self._clicks = self._clicks + 1 if time.monotonic() - self._clicked_at < _DOUBLE_CLICK_S else 1
        self._clicked_at = time.monotonic()
        self._button_down = name if down else ""
        event = Quartz.CGEventCreateMouseEvent(None, pressing if down else releasing, _pointer(), number)
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventClickState, self._clicks)
        self._post(event)

    def scroll(self, direction: str, notches: int) -> None:
        x, y = DIRECTIONS[direction]
        lines = Quartz.kCGScrollEventUnitLine
        self._post(Quartz.CGEventCreateScrollWheelEvent(None, lines, 2, -y * notches, -x * notches))

    def focus(self) -> Window:
        front = AppKit.NSWorkspace.sharedWorkspace().activeApplication()  # frontmostApplication needs a run loop.
        if not front:
            return Window()
        process = int(front["NSApplicationProcessIdentifier"])
        return Window(str(front["NSApplicationName"]), process, process == os.getpid())

    def windows(self) -> list[Window]:
        """Return one for each program, under its process's number: macOS switches between programs."""
        options = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
        listed = Quartz.CGWindowListCopyWindowInfo(options, Quartz.kCGNullWindowID)
        owners = {
            int(window[Quartz.kCGWindowOwnerPID]): str(window.get(Quartz.kCGWindowOwnerName, ""))
            for window in listed
            if window[Quartz.kCGWindowLayer] == 0
        }
        return [Window(name, process, process == os.getpid()) for process, name in owners.items()]

    def activate(self, window: Window) -> None:
        if program := AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(window.window):
            program.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)

    def arrange(self, change: str) -> None:
        self.press(*_SHORTCUTS[change])
        self.release(*_SHORTCUTS[change])

    def _state_reader(self, key: str) -> Callable[[], bool]:
        hardware = Quartz.kCGEventSourceStateHIDSystemState
        if key.startswith("mouse"):
            number = int(key.removeprefix("mouse"))
            return lambda: Quartz.CGEventSourceButtonState(hardware, _TALK_BUTTONS.get(number, number - 1))
        code = int(key.removeprefix("code")) if key.startswith("code") else self._codes(key, shortcut=False)[-1]
        return lambda: Quartz.CGEventSourceKeyState(hardware, code)

    def watch(self, key: str, on_change: Callable[[bool], None]) -> Callable[[], None]:
        self.require(Ability.TALK_KEY)
        is_down = self._state_reader(key)
        stopped = threading.Event()

        def poll() -> None:
            down = False
            while not stopped.wait(_POLL_S):
                if is_down() != down:
                    down = not down
                    on_change(down)

        threading.Thread(target=poll, name="talk key", daemon=True).start()
        return stopped.set
