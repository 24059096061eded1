"""An action as data: a row of steps, each a kind with its arguments."""

import shlex
from typing import NamedTuple

from voicecmd.errors import VoicecmdError

# The fewest and most arguments of each kind.
KINDS = {
    "type": (1, 1),
    "keys": (1, 1),
    "hold": (2, 2),
    "copy": (1, 1),
    "open": (1, 1),
    "run": (1, 1000),
    "grid": (1, 1),
    "click": (1, 1),
    "drag": (1, 1),
    "scroll": (1, 2),
    "group": (1, 1),
    "wait": (1, 1),
    "again": (1, 1),
}


class Step(NamedTuple):
    kind: str
    arguments: tuple[str, ...]

    def __str__(self) -> str:
        """Show the step unambiguously, control characters included."""
        words = shlex.join(self.arguments) if self.kind == "run" else " ".join(self.arguments)
        return f"{self.kind} {words if words.isprintable() and words == words.strip() else repr(words)}"


Action = tuple[Step, ...]


def describe(action: Action) -> str:
    return "; ".join(map(str, action))


def _step(table: object) -> Step:
    if not isinstance(table, dict) or len(table) != 1 or not table.keys() <= KINDS.keys():
        raise VoicecmdError(f'a step has one of {", ".join(KINDS)}, as in {{ keys = "ctrl+t" }}; found {table!r}')
    ((kind, given),) = table.items()
    if kind == "run" and not isinstance(given, list):
        raise VoicecmdError('run takes a list, the program and then each argument: { run = ["gedit", "notes.txt"] }')
    arguments = given if isinstance(given, list) else [given]
    fewest, most = KINDS[kind]
    if not fewest <= len(arguments) <= most or any(type(argument) not in (str, int, float) for argument in arguments):
        raise VoicecmdError(
            f"{kind} takes {fewest if fewest == most else f'{fewest} or more'} texts or numbers; found {given!r}"
        )
    return Step(kind, tuple(map(str, arguments)))


def from_data(data: object) -> Action:
    """Read one step, or a list of them."""
    return tuple(map(_step, data if isinstance(data, list) else [data]))


def to_data(action: Action) -> list[dict[str, str | list[str]]]:
    return [{kind: list(given) if kind == "run" or len(given) > 1 else given[0]} for kind, given in action]
