"""The open vocabularies, the profile and the settings, and a listener that is kept in step with them.

Three threads work here. The listener hears. The builder makes recognizers, so that hearing goes on meanwhile. The
keeper does the work on files: it saves, reloads and learns.
"""

import contextlib
import dataclasses
import functools
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from voicecmd import storage
from voicecmd.actions import programs
from voicecmd.app.actor import Actor
from voicecmd.app.configuration import Configuration, Prepared, Source, prepare, with_programs
from voicecmd.app.document import Document
from voicecmd.app.listener import Listener
from voicecmd.app.observer import Observer, Problems
from voicecmd.app.outcome import Effect, Outcome
from voicecmd.audio.stream import Stream
from voicecmd.errors import VoicecmdError
from voicecmd.profile import counts
from voicecmd.profile.store import Change, Profile
from voicecmd.recognition.results import Candidate, Status, Utterance
from voicecmd.settings import Settings
from voicecmd.vocabulary.commands import Command, Vocabulary

_POLL_S = 0.5
_PROGRAMS_S = 10  # Between looks for programs that were installed or started.
_UNDOABLE_LESSONS = 50


@dataclasses.dataclass(frozen=True)
class _Gate:
    """Says whether a document's command may act. While its approvals cannot be read, none may."""

    document: Document
    problems: Problems

    def __call__(self, vocabulary: Vocabulary, command: Command) -> bool:
        allowed = False
        with self.problems.catching("approvals"):
            allowed = self.document.allows(vocabulary, command)
        return allowed  # noqa: RET504


class Workspace:
    """Making one prepares its recognizer, which may take seconds. `run` then listens.

    Args:
        stream: to hear in place of the microphone.
        dry_run: as for `Listener`.
        own_focus: as for `Actor`.

    Attributes:
        prepared: the configuration that was last handed to the listener, with its recognizer.
    """

    def __init__(
        self,
        documents: Sequence[Document],
        profile: Profile,
        settings: Settings,
        observer: Observer,
        *,
        stream: Stream | None = None,
        dry_run: bool = False,
        own_focus: Callable[[], bool] | None = None,
    ) -> None:
        self.documents = tuple(documents)
        self.profile = profile
        self.settings = settings
        self.problems = Problems(observer)
        self.actor = Actor(observer, self.problems, own_focus)
        self._observer = observer
        self._lessons: deque[Change] = deque(maxlen=_UNDOABLE_LESSONS)
        self._programs: dict[str, dict[str, str]] = {}  # By language.
        self._programs_time = time.monotonic()
        self._builder = ThreadPoolExecutor(1, "builder")
        self._chores: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._closing = False
        self._wanted = self._configuration()
        self._profile_stamp = self._wanted.profile_stamp
        self.prepared = self._prepare_first(self._wanted)
        self.listener = Listener(
            self.prepared, self.actor, observer, self.problems, keep=self._keep, stream=stream, dry_run=dry_run
        )

    def run(self, *, wait_for_microphone: bool = True) -> None:
        """Listen on this thread until `listener.stop` is called, or the stream ends."""
        keeper = threading.Thread(target=self._keep_files, name="keeper", daemon=True)
        keeper.start()
        if not self.listener.dry_run:
            self._later(self._get_ready_to_act)
        try:
            self.listener.run(wait_for_microphone=wait_for_microphone)
        finally:
            self._closing = True
            self._later(lambda: None)
            keeper.join()
            self.actor.close()
            self._builder.shutdown(cancel_futures=True)

    def _get_ready_to_act(self) -> None:
        if any(any(map(each.vocabulary.action_of, each.vocabulary.commands)) for each in self.documents):
            self.actor.claim()
            self.actor.get_ready_for(self.prepared.configuration)

    # The builder.

    def refresh(self) -> None:
        """Bring listening into line with the vocabularies, the profile and the settings as they now stand."""
        self.listener.apply(self.settings)
        with contextlib.suppress(RuntimeError):  # Listening has ended.
            self._builder.submit(self._build).add_done_callback(self._raise_any_error)

    def _raise_any_error(self, job: Future[None]) -> None:
        if not job.cancelled() and (error := job.exception()):
            self.listener.fail(error)

    def _source(self, document: Document) -> Source:
        vocabulary = with_programs(document.vocabulary, self._programs_in)
        return Source(document.name, vocabulary, _Gate(document, self.problems))

    def _programs_in(self, language: str) -> dict[str, str]:
        if language not in self._programs:
            self._programs[language] = programs.spoken_names(language, self.actor.desktop)
        return self._programs[language]

    def _configuration(self) -> Configuration:
        sources = tuple(map(self._source, self.documents))
        return Configuration(sources, self.profile, self.settings, storage.stamp(self.profile.path), with_controls=True)

    def _prepare_first(self, configuration: Configuration) -> Prepared:
        return prepare(configuration)

    def _prepare_anyway(self, configuration: Configuration) -> Prepared:
        """Prepare a configuration or, if its profile or method is unusable, say so and do without that."""
        try:
            prepared = prepare(configuration)
        except VoicecmdError as error:
            self.problems.report("profile", str(error))
        else:
            self.problems.clear("profile")
            return prepared
        usual_method = dataclasses.replace(configuration.settings, method=Settings.method)
        fallback = dataclasses.replace(configuration, settings=usual_method)
        try:
            return prepare(fallback)
        except VoicecmdError:
            return prepare(dataclasses.replace(fallback, profile=None))

    def _build(self) -> None:
        before = self._wanted
        self._wanted = wanted = self._configuration()
        if not wanted.sounds_like(before):
            self.prepared = self._prepare_anyway(wanted)
        elif wanted.sources != before.sources:  # One was renamed.
            renamed = dataclasses.replace(self.prepared.configuration, sources=wanted.sources)
            self.prepared = self.prepared._replace(configuration=renamed)
        else:
            return
        self.listener.adopt(self.prepared)
        if wanted.sources != before.sources and not self.listener.dry_run:
            self._later(lambda: self.actor.get_ready_for(wanted))

    # The keeper.

    def _later(self, chore: Callable[[], object]) -> None:
        self._chores.put(chore)

    def _keep_files(self) -> None:
        try:
            while not (self._closing and self._chores.empty()):
                self._do_a_chore()
                for document in self.documents:
                    self._keep_alike(document)
                if self._has_profile_changed() or self._have_programs_changed():
                    self.refresh()
        except Exception as error:
            self.listener.fail(error)

    def _do_a_chore(self) -> None:
        try:
            self._chores.get(timeout=_POLL_S)()
        except queue.Empty:
            pass
        except VoicecmdError as error:
            self._observer.problem(str(error))

    def _keep_alike(self, document: Document) -> None:
        """Save a vocabulary's edits, or take in its file's. A save that fails is tried again until it works."""
        topic = self._topic_of(document)
        try:
            if document.unsaved:
                self._save(document)
                self.problems.clear(topic)
            elif document.reload():
                self.problems.clear(topic)
                self._observer.reloaded(document)
                self.refresh()
        except VoicecmdError as error:
            self.problems.report(topic, str(error))

    @staticmethod
    def _topic_of(document: Document) -> str:
        return f"vocabulary {id(document)}"

    def _save(self, document: Document) -> None:
        if message := document.save():
            self._observer.problem(message)

    def _has_profile_changed(self) -> bool:
        if self.listener.is_diverted:  # Takes are being recorded, and one recognizer after the last will do.
            return False
        stamp = storage.stamp(self.profile.path)
        changed = stamp != self._profile_stamp
        self._profile_stamp = stamp
        return changed

    def _have_programs_changed(self) -> bool:
        if time.monotonic() - self._programs_time < _PROGRAMS_S:
            return False
        self._programs_time = time.monotonic()
        before = dict(self._programs)
        self._programs = {language: programs.spoken_names(language, self.actor.desktop) for language in before}
        return self._programs != before

    # Learning.

    def _keep(self, outcome: Outcome) -> None:
        if outcome.corrected and outcome.command:
            self.learn(outcome.corrected, outcome.command, outcome.configuration)
        elif outcome.effect is Effect.ACTS and outcome.command:
            self._count(outcome.command, outcome.configuration, counts.Outcome.ACTED)

    def _count(self, candidate: Candidate, configuration: Configuration, how: counts.Outcome) -> None:
        if not configuration.is_control(candidate):
            language = configuration.language_of(candidate)
            self._later(functools.partial(self.profile.counts.add, language, candidate.command.phrase, how))

    def learn(self, utterance: Utterance, meant: Candidate, configuration: Configuration) -> None:
        """Keep an utterance that the user says was this candidate of that configuration."""
        profile = self.profile

        def store() -> None:
            language = configuration.language_of(meant)
            self._lessons.append(profile.learn(language, meant.text, utterance.audio.samples))
            self._observer.learnt(meant.text)

        self._later(store)
        was_asked = utterance.status is Status.UNSURE
        self._count(meant, configuration, counts.Outcome.ASKED if was_asked else counts.Outcome.CORRECTED)

    @property
    def can_unlearn(self) -> bool:
        """Whether the latest correction that was learnt is in the present profile."""
        return bool(self._lessons) and self._lessons[-1].profile is self.profile

    def unlearn(self) -> None:
        """Take back the latest correction, if `can_unlearn`."""
        if self.can_unlearn:
            self._later(self._lessons.pop().undo)
