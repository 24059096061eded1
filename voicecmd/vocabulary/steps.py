"""An action as data: a row of steps. KINDS defines each kind once, for the file, the runner and the window."""

import contextlib
import functools
import re
import shlex
import urllib.parse
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import keys, phrases

LONGEST_S = 60
MOST_TIMES = 100
MOST_PIXELS = 10_000
MOST_STEPS = 1000  # Of one action, with its counts and repeats carried out.
URL = re.compile(r"[A-Za-z][\w+.-]+:")

_WORD_WITH_A_NAME = re.compile(r"[^\s+]*\{[^{}]*\}[^\s+]*")


class Ability(StrEnum):
    """What a desktop may be unable to do."""

    KEYS = "keys"
    POINTER = "pointer"
    CLIPBOARD = "clipboard"
    FOCUS = "focus"  # To tell which windows are open, and which has the keyboard.
    WINDOWS = "windows"
    TALK_KEY = "talk key"


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) <= LONGEST_S:
            return float(text)
    raise VoicecmdError(f"expected a number of seconds from 0 to {LONGEST_S}; found {text!r}")


def _whole(text: str, most: int) -> int:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) <= most and float(text).is_integer():
            return int(float(text))
    raise VoicecmdError(f"expected a whole number from 0 to {most:,}; found {text!r}")


def _count(text: str) -> int:
    """Read a count. An empty one, from an optional slot that was not said, is 1."""
    return _whole(text or "1", MOST_TIMES)


def _cells(text: str) -> str:
    if not re.fullmatch(r"show|hide|[1-9]+", text):
        raise VoicecmdError(f"expected show, hide, or cells from 1 to 9; found {text!r}")
    return text


def _released(text: str) -> list[keys.Chord] | None:
    return None if text == "all" else keys.chords(text)


def _filled(text: str) -> str:
    if not text.strip():
        raise VoicecmdError("its field is empty")
    return text


class Parameter(NamedTuple):
    """One argument of a kind of step.

    Attributes:
        read: turns its text into a value, or raises VoicecmdError. Without it, the text is one of `choices`.
        initial: what a new step in the window starts with.
        optional: when it is left out, `initial` stands for it.
        rest: it takes all the remaining arguments.
    """

    name: str
    read: Callable[[str], Any] | None = None
    initial: str = ""
    choices: tuple[str, ...] = ()
    optional: bool = False
    rest: bool = False

    def value(self, text: str) -> Any:
        if self.read:
            return self.read(text)
        if text not in self.choices:
            raise VoicecmdError(f"expected one of {', '.join(self.choices)}; found {text!r}")
        return text


class Kind(NamedTuple):
    """A kind of step. It is `risky` when its arguments decide what is run, opened or pressed."""

    parameters: tuple[Parameter, ...]
    needs: Ability | None = None
    risky: bool = False


def _choice(name: str, *choices: str) -> Parameter:
    return Parameter(name, initial=choices[0], choices=choices)


_TEXT = Parameter("text", str, "{phrase}")
_KEYS = Parameter("keys", keys.chords)
_SECONDS = Parameter("seconds", _seconds, "1")
_PROGRAM = Parameter("program", _filled)
_DIRECTION = _choice("direction", "down", "up", "left", "right")
_PIXELS = Parameter("pixels", functools.partial(_whole, most=MOST_PIXELS), "40", optional=True)
_NOTCHES = Parameter("notches", _count, "3", optional=True)

KINDS = {
    "type": Kind((_TEXT,), Ability.KEYS),
    "keys": Kind((_KEYS,), Ability.KEYS, risky=True),
    "hold": Kind((_KEYS, _SECONDS), Ability.KEYS, risky=True),
    "keydown": Kind((_KEYS,), Ability.KEYS, risky=True),
    "keyup": Kind((Parameter("keys", _released, "all"),), Ability.KEYS),
    "scratch": Kind((Parameter("texts", _count, "1"),), Ability.KEYS),
    "copy": Kind((_TEXT,), Ability.CLIPBOARD),
    "open": Kind((Parameter("address", _filled),), risky=True),
    "run": Kind((Parameter("command", str, rest=True),), risky=True),
    "launch": Kind((_PROGRAM,), risky=True),
    "switch": Kind((_PROGRAM,), Ability.FOCUS, risky=True),
    "window": Kind((_choice("change", "maximize", "minimize", "restore", "close"),), Ability.WINDOWS, risky=True),
    "grid": Kind((Parameter("cells", _cells, "show", ("show", "hide", *"123456789")),), Ability.POINTER),
    "move": Kind((_DIRECTION, _PIXELS), Ability.POINTER),
    "click": Kind((_choice("button", "left", "right", "middle", "double", "triple"),), Ability.POINTER),
    "drag": Kind((_choice("edge", "start", "end"),), Ability.POINTER),
    "scroll": Kind((_DIRECTION, _NOTCHES), Ability.POINTER),
    "say": Kind((_TEXT,)),
    "play": Kind((Parameter("sound", _filled),), risky=True),
    "group": Kind((Parameter("group", str),), risky=True),
    "vocabulary": Kind((_choice("state", "on", "off", "toggle"), Parameter("vocabulary", _filled)), risky=True),
    "wait": Kind((_SECONDS,)),
    "again": Kind((Parameter("times", _count, "1"),)),
}


class Step(NamedTuple):
    """A kind of KINDS, its arguments as they are written, and how many times it is done. Each may hold `{names}`."""

    kind: str
    arguments: tuple[str, ...]
    times: str = "1"

    def __str__(self) -> str:
        """Show the step unambiguously, control characters included."""
        words = shlex.join(self.arguments) if self.kind == "run" else " ".join(self.arguments)
        if not words.isprintable() or words != words.strip():
            words = repr(words)
        return f"{self.kind} {words} ×{self.times}" if self.counted else f"{self.kind} {words}"

    @property
    def counted(self) -> bool:
        return self.times not in ("", "1")

    @property
    def identity(self) -> tuple[object, ...]:
        """What an approval of the step covers."""
        return tuple(self) if self.counted else (self.kind, self.arguments)

    def values(self) -> list[Any]:
        """Return what the arguments of a bound step mean. Raises VoicecmdError for a bad one."""
        return [parameter.value(text) for parameter, text in _paired(self)]


Action = tuple[Step, ...]


def _paired(step: Step) -> list[tuple[Parameter, str]]:
    parameters = KINDS[step.kind].parameters
    if parameters[0].rest:
        return [(parameters[0], text) for text in step.arguments]
    left_out = [parameter.initial for parameter in parameters[len(step.arguments) :]]
    return list(zip(parameters, [*step.arguments, *left_out], strict=True))


def new(kind: str) -> Step:
    """Return a step of a kind, for the user to fill in."""
    return Step(kind, tuple(parameter.initial for parameter in KINDS[kind].parameters))


def check(step: Step) -> None:
    """Raise VoicecmdError if a step cannot run, whatever its `{names}` stand for.

    An empty argument passes, because the window saves a step while it is being built.
    """
    try:
        _count(_WORD_WITH_A_NAME.sub("1", step.times))
        for parameter, text in _paired(step):
            if not text:
                continue
            if parameter.read:
                parameter.value(_WORD_WITH_A_NAME.sub("1", text))  # "1" is a key, a cell and a number.
            elif not phrases.names(text):
                parameter.value(text)
    except VoicecmdError as error:
        raise VoicecmdError(f"{step.kind}: {error}") from None


def describe(action: Action) -> str:
    return "; ".join(map(str, action))


def _texts(kind: str, given: object) -> tuple[str, ...]:
    parameters = KINDS[kind].parameters
    if parameters[0].rest and not isinstance(given, list):
        raise VoicecmdError('run takes a list, the program and then each argument: { run = ["gedit", "notes.txt"] }')
    arguments = given if isinstance(given, list) else [given]
    required = [parameter for parameter in parameters if not parameter.optional]
    too_many = len(arguments) > len(parameters) and not parameters[0].rest
    plain = all(type(argument) in (str, int, float) for argument in arguments)
    if len(arguments) < len(required) or too_many or not plain:
        expected = ", ".join(parameter.name for parameter in parameters)
        raise VoicecmdError(f"{kind} takes [{expected}], as texts or numbers; found {given!r}")
    return tuple(map(str, arguments))


def _step(table: object) -> Step:
    kinds = table.keys() - {"times"} if isinstance(table, dict) else set()
    if not isinstance(table, dict) or len(kinds) != 1 or not kinds <= KINDS.keys():
        raise VoicecmdError(f'a step has one of {", ".join(KINDS)}, as in {{ keys = "ctrl+t" }}; found {table!r}')
    kind = kinds.pop()
    step = Step(kind, _texts(kind, table[kind]), str(table.get("times", 1)))
    check(step)
    return step


def from_data(data: object) -> Action:
    """Read one step, or a list of them. Raises VoicecmdError for one that could never run."""
    tables = data if isinstance(data, list) else [data]
    return tuple(map(_step, tables))


def _table(step: Step) -> dict[str, str | list[str]]:
    listed = len(step.arguments) > 1 or KINDS[step.kind].parameters[0].rest
    table: dict[str, str | list[str]] = {step.kind: list(step.arguments) if listed else step.arguments[0]}
    if step.counted:
        table["times"] = step.times
    return table


def to_data(action: Action) -> list[dict[str, str | list[str]]]:
    """Return an action as TOML and JSON hold it."""
    return [_table(step) for step in action]


def names(action: Action) -> set[str]:
    """Return the `{names}` that an action uses."""
    return {name for step in action for text in (*step.arguments, step.times) for name in phrases.names(text)}


def needs(action: Action) -> set[Ability]:
    """Return what the desktop must be able to do for an action."""
    return {ability for step in action if (ability := KINDS[step.kind].needs)}


def _bound(step: Step, values: Mapping[str, str]) -> Step:
    times = phrases.fill(step.times, values)
    if step.kind == "open" and URL.match(step.arguments[0]):
        values = {name: urllib.parse.quote(value, safe="") for name, value in values.items()}
    return Step(step.kind, tuple(phrases.fill(text, values) for text in step.arguments), times)


def bind(action: Action, values: Mapping[str, str]) -> Action:
    """Fill in an action's `{names}`. A value never becomes more than a part of one argument, or of a URL's query."""
    return tuple(_bound(step, values) for step in action)


def risky(action: Action, values: Mapping[str, str]) -> bool:
    """Say whether any of these values would decide what is run, opened or pressed."""
    for step in action:
        used = [values[name] for name in names((step._replace(times=""),)) if name in values]
        if used and KINDS[step.kind].risky:
            return True
        if step.kind == "type" and re.search(r"[\x00-\x1f\x7f]", "".join(used)):  # These are keys, such as Enter.
            return True
    return False


def repeats_previous(action: Action) -> bool:
    """Say whether an action begins with `again`, and so repeats the command before it."""
    return bool(action) and action[0].kind == "again"


def _repetitions(step: Step) -> int:
    return _count(step.times) * _count(step.arguments[0])


def _limited(length: int) -> None:
    if length > MOST_STEPS:
        raise VoicecmdError(f"an action takes at most {MOST_STEPS:,} steps, counts and repeats included")


def unrolled(action: Action) -> Action:
    """Return a bound action with its counts written out. `again` repeats the steps before it."""
    if repeats_previous(action):
        raise VoicecmdError("there is nothing to repeat")
    result: list[Step] = []
    for step in action:
        if step.kind == "again":
            _limited(len(result) * (1 + _repetitions(step)))
            result += result * _repetitions(step)
        else:
            result += [step._replace(times="1")] * _count(step.times)
            _limited(len(result))
    return tuple(result)


def with_previous(action: Action, previous: Action) -> Action:
    """Put the previous command's action in place of a leading `again`. Both are bound. Raises VoicecmdError."""
    once = unrolled(previous) if any(step.kind == "again" for step in previous) else previous
    repetitions = _repetitions(action[0])
    if len(once) == 1 and not once[0].counted and repetitions <= MOST_TIMES:
        return (once[0]._replace(times=str(repetitions)), *action[1:])
    _limited(len(once) * repetitions)
    return once * repetitions + action[1:]
