"""What `listen` prints: outcomes on standard output, and all else on standard error."""

import textwrap
from collections.abc import Callable
from concurrent import futures

from voicecmd.app.catalogue import Entry
from voicecmd.app.configuration import Prepared
from voicecmd.app.document import Document
from voicecmd.app.observer import Observer, State
from voicecmd.app.outcome import Effect, Outcome
from voicecmd.cli import common
from voicecmd.cli.main import warn
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import controls, steps

HOW_TO_APPROVE = "`voicecmd vocabulary approve` shows and allows them"
_ACTION_S = 0.5  # The longest that a line of JSON waits to tell whether its action failed.
_MOST_LISTED = 300


def _how_to_answer(outcome: Outcome) -> str:
    said = outcome.configuration.control_phrases
    if len(outcome.choices) == 1:
        return f'{outcome.choices[0].text}? Say "{said[controls.YES]}" or "{said[controls.NO]}".'
    numbered = "  ".join(f"[{number}] {choice.text}" for number, choice in enumerate(outcome.choices, 1))
    return f'{numbered}  Say a number, or "{said[controls.NO]}".'


def _line(outcome: Outcome) -> str:
    line = common.summary(outcome.utterance)
    if outcome.effect is Effect.NONE:
        return line
    detail = _how_to_answer(outcome) if outcome.question else steps.describe(outcome.action)
    return f"{line} → {outcome.effect}: {detail}" if detail else f"{line} → {outcome.effect}"


def warn_of_approvals(document: Document) -> None:
    """Name a vocabulary's commands that will not act."""
    try:
        pending = [command.phrase for command in document.pending()]
    except VoicecmdError as error:
        warn(error)
        return
    if pending:
        warn(f"{len(pending)} actions are suspended ({textwrap.shorten(', '.join(pending), 80)}); {HOW_TO_APPROVE}")


class Printer(Observer):
    """Prints outcomes in order on a thread of its own, so that a slow reader cannot stall listening.

    Attributes:
        on_error: is given what printing raises, as when the pipe is closed.
        active_commands: answers "what can I say".
    """

    on_error: Callable[[BaseException], None]
    active_commands: Callable[[], list[Entry]]

    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._thread = futures.ThreadPoolExecutor(1, "printer")
        self._warned: set[str] = set()
        self._reloaded: list[Document] = []  # The user is told once they are in force.

    def state(self, state: State) -> None:
        if state is not State.STOPPED:
            warn(state)

    def problem(self, message: str) -> None:
        warn(message)

    def switched(self, off: frozenset[str]) -> None:
        warn(f"switched off: {', '.join(sorted(off)) or 'none'}")

    def reloaded(self, document: Document) -> None:
        self._reloaded.append(document)

    def loaded(self, prepared: Prepared) -> None:
        warnings = prepared.warnings()
        for warning in warnings:
            if warning not in self._warned:
                warn(warning)
        self._warned = set(warnings)
        self._thread.submit(self._tell_of_reloads)

    def _tell_of_reloads(self) -> None:
        while self._reloaded:
            document = self._reloaded.pop(0)
            warn(f"reloaded {document.path.name}")
            warn_of_approvals(document)

    def outcome(self, outcome: Outcome) -> None:
        self._thread.submit(self._print, outcome)

    def _print(self, outcome: Outcome) -> None:
        try:
            if self._as_json:
                futures.wait([outcome.done] if outcome.done else [], _ACTION_S)
                common.print_json(outcome.to_json())
            else:
                print(_line(outcome), flush=True)
            if outcome.effect is Effect.HELPS:
                self._list_commands()
        except Exception as error:
            self.on_error(error)

    def _list_commands(self) -> None:
        phrases = [entry.command.phrase for entry in self.active_commands()]
        shown = phrases[:_MOST_LISTED]
        if len(phrases) > len(shown):
            shown.append(f"and {len(phrases) - len(shown)} more")
        warn("\n  ".join(["you can say:", *shown]))

    def close(self) -> None:
        """Print what is still waiting."""
        self._thread.shutdown()
