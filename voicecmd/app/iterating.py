"""Listening to the microphone from another Python program."""

import logging
import queue
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor

from voicecmd.app.actor import Actor
from voicecmd.app.configuration import Configuration, Source, prepare, with_programs
from voicecmd.app.listener import Listener
from voicecmd.app.observer import Observer, Problems
from voicecmd.app.outcome import Outcome
from voicecmd.errors import VoicecmdError
from voicecmd.profile.store import Profile
from voicecmd.settings import Settings
from voicecmd.vocabulary.commands import Vocabulary

_log = logging.getLogger(__name__)


class _Collector(Observer):
    def __init__(self) -> None:
        self.outcomes: queue.SimpleQueue[Outcome | None] = queue.SimpleQueue()

    def outcome(self, outcome: Outcome) -> None:
        self.outcomes.put(outcome)

    def problem(self, message: str) -> None:
        _log.warning("%s", message)  # No action runs, so none is quoted.


def listen(
    vocabularies: Vocabulary | Sequence[Vocabulary] | dict[str, Vocabulary],
    profile: Profile | None = None,
    settings: Settings | None = None,
) -> Generator[Outcome, None, None]:
    """Listen to the microphone, and yield what comes of each utterance. No action runs, and nothing is stored.

    Control phrases, questions and `confirm` work as in the app. A command that the app would carry out has the
    effect `Effect.WOULD_ACT`. The microphone opens at the first iteration, and closes with the generator.

    Args:
        vocabularies: one, several, or several by the names that `vocabulary` steps call them.

    Raises:
        VoicecmdError: if the microphone cannot be opened at the start. One that is unplugged later is waited for.
    """
    if isinstance(vocabularies, Vocabulary):
        vocabularies = [vocabularies]
    if not isinstance(vocabularies, dict):
        vocabularies = {str(index): vocabulary for index, vocabulary in enumerate(vocabularies)}
    if not vocabularies:
        raise VoicecmdError("Give at least one vocabulary.")
    sources = tuple(Source(name, with_programs(vocabulary)) for name, vocabulary in vocabularies.items())
    prepared = prepare(Configuration(sources, profile, settings or Settings(), with_controls=True))
    collector = _Collector()
    problems = Problems(collector)
    actor = Actor(collector, problems)
    listener = Listener(prepared, actor, collector, problems, dry_run=True)
    with ThreadPoolExecutor(1, "listener") as thread:
        running = thread.submit(listener.run, wait_for_microphone=False)
        running.add_done_callback(lambda _: collector.outcomes.put(None))
        try:
            yield from iter(collector.outcomes.get, None)
        finally:
            listener.stop()
            actor.close()
    running.result()
