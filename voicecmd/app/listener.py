"""Live listening: the microphone, the recognizer, the session and the actions, kept going through faults."""

import contextlib
import functools
import queue
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from enum import StrEnum

import numpy as np

from voicecmd.actions import desktop, keys
from voicecmd.actions.runner import Area, Runner
from voicecmd.app.document import Document
from voicecmd.app.session import Effect, Outcome, Session, with_controls
from voicecmd.audio import microphone
from voicecmd.audio.microphone import Block, Microphone, MicrophoneLost
from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError
from voicecmd.profile.store import Change, Profile
from voicecmd.recognition.recognizer import Recognizer
from voicecmd.recognition.results import Utterance
from voicecmd.settings import Settings
from voicecmd.vocabulary import files
from voicecmd.vocabulary.commands import Command

_RETRY_S = 0.4
# Of nothing but zeros, before the microphone is taken for muted: from its opening, and later, when it may be a gate.
_SILENT_S, _GATED_S = 5, 30
_FOCUS_S = 0.25  # How long the name of the focused program is trusted.
_PROFILE_POLL_S = 1.0
_ECHO_S = 0.4  # For a played sound to start, and to die away.


class State(StrEnum):
    STARTING = "starting"
    LISTENING = "listening"
    WAITING = "waiting for the key"
    ASLEEP = "asleep"
    MUTED = "muted"
    NO_SIGNAL = "no signal: the microphone is muted, or voicecmd has no permission to use it"
    LOST = "microphone lost"


class Observer:
    """Override what you need. Calls come from the listener's threads, and must not block."""

    def watching(self) -> bool:
        """Say whether sound is wanted as it comes. If not, that of a quiet room comes in bursts."""
        return False

    def state(self, state: State) -> None:
        """The state has changed."""

    def devices(self, names: list[str]) -> None:
        """These inputs have just been found."""

    def sound(self, samples: np.ndarray, recognizer: Recognizer) -> None:
        """A block was heard. The recognizer may be asked for its `partial` ranking."""

    def outcome(self, outcome: Outcome) -> None:
        """An utterance was decided, or a choice made."""

    def learnt(self, text: str, change: Change) -> None:
        """The profile has gained a correction."""

    def loaded(self, recognizer: Recognizer) -> None:
        """A vocabulary, profile or setting has come into force."""

    def grid(self, area: Area | None) -> None:
        """The pointer's grid has moved, or is to be hidden."""

    def ended(self) -> None:
        """Listening is over, by request or by a fault."""

    def problem(self, message: str) -> None:
        """Something failed, and listening goes on."""


class Listener:
    """`run` listens on the calling thread. Every other public method is for any thread, and returns at once."""

    def __init__(
        self, document: Document, profile: Profile, settings: Settings, observer: Observer, *, dry_run: bool = False
    ) -> None:
        self._document, self._profile, self._settings, self._observer = document, profile, settings, observer
        self.dry_run = dry_run
        self._profile_stamp, self._polled = files.stamp(profile.path), 0.0
        self._recognizer = Recognizer(with_controls(document.vocabulary), profile, settings)
        self._session = Session(
            document.vocabulary, self._approved, lambda: self._focused(time.monotonic() // _FOCUS_S)
        )
        self._recognizer.standing = self._session.standing
        self.runner = Runner(observer.problem, observer.grid)
        self._background = ThreadPoolExecutor(1, "profile")
        self._calls: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._microphone: Microphone | None = None
        self._device, self._state = settings.device, State.STARTING
        self._tap: Callable[[np.ndarray], None] | None = None
        self._unwatch: Callable[[], None] = lambda: None
        self._stopping = self._muted = self._talking = self._key_down = self._opened = self._lost = False
        self._zeros, self._deaf_until = 0, 0.0
        self._focused = functools.lru_cache(maxsize=1)(self._focused_at)

    def _call(self, function: Callable[[], object]) -> None:
        """Run a function on the listening thread, after the sound that has arrived so far."""
        self._calls.put(function)
        if source := self._microphone:
            source.interrupt()

    def stop(self) -> None:
        self._stopping = True

    def mute(self, muted: bool) -> None:
        """Close the microphone, or open it again."""
        self._call(lambda: setattr(self, "_muted", muted))

    def reopen(self) -> None:
        """Look for devices again, and open the one that the settings name."""
        self._call(self._set_device)

    def sleep(self, asleep: bool) -> None:
        self._call(lambda: setattr(self._session, "asleep", asleep))

    def talk(self, down: bool) -> None:
        """Report the talk key going down or up."""
        self._call(lambda: self._on_key(down))

    def choose(self, number: int) -> None:
        self._call(lambda: self._deliver(self._session.choose(number)))

    def dismiss(self) -> None:
        self._call(self._session.forget)

    def divert(self, tap: Callable[[np.ndarray], None] | None) -> None:
        """Hand all sound to a function instead of recognising it, until called with None."""
        self._call(lambda: setattr(self, "_tap", tap))
        self._call(self._restart)

    def ignore(self, samples: int) -> None:
        """Hear nothing while a sound of this length at RATE is played, which the microphone might pick up."""
        self._deaf_until = time.monotonic() + samples / RATE + _ECHO_S

    def learn(self, utterance: Utterance, text: str) -> None:
        """Keep an utterance that the user says was this text."""

        def store() -> None:
            language = self._document.vocabulary.language
            self._observer.learnt(text, self._profile.learn(language, text, utterance.audio.samples))

        self._later(store)
        self.load()

    def load(
        self, document: Document | None = None, profile: Profile | None = None, settings: Settings | None = None
    ) -> Future[None]:
        """Take in the present vocabulary and profile, or others. Listening goes on while they are prepared."""
        self._document, self._profile = document or self._document, profile or self._profile
        before, self._settings = self._settings, settings or self._settings
        if (before.mode, before.talk_key) != (self._settings.mode, self._settings.talk_key):
            self._call(self._set_mode)
        if before.device != self._settings.device:
            self.reopen()
        return self._later(self._build)

    def _later(self, job: Callable[[], None]) -> Future[None]:
        future = self._background.submit(self._reporting, job)
        future.add_done_callback(lambda done: self._call(done.result))  # Raises what would otherwise go unseen.
        return future

    def _reporting(self, job: Callable[[], object]) -> None:
        try:
            job()
        except VoicecmdError as error:
            self._observer.problem(str(error))

    def _build(self) -> None:
        vocabulary, self._profile_stamp = self._document.vocabulary, files.stamp(self._profile.path)
        fresh = Recognizer(with_controls(vocabulary), self._profile, self._settings)

        def install() -> None:
            self._session.vocabulary = vocabulary
            self._recognizer.adopt(fresh)
            self._observer.loaded(fresh)

        self._call(install)

    def _approved(self, command: Command) -> bool:
        return not self._document.approvals.pending(self._session.vocabulary, [command])

    @functools.cached_property
    def _desktop(self) -> desktop.Desktop:
        return desktop.connect()

    def _focused_at(self, _moment: float) -> str:
        with contextlib.suppress(VoicecmdError):  # Without a desktop, no program has the focus.
            return self._desktop.focused()
        return ""

    def _set_mode(self) -> None:
        mode = self._settings.mode
        self._unwatch()
        self._unwatch, self._talking = lambda: None, False
        self._session.asleep, self._session.may_ask = mode == "wake", mode != "hold"
        self._restart()
        if mode in ("hold", "toggle"):
            self._unwatch = self._desktop.watch(keys.talk_key(self._settings.talk_key), self.talk)

    def _set_device(self) -> None:
        self._device = self._settings.device
        self._close_microphone()

    def _restart(self) -> None:
        """Drop any utterance in progress."""
        self._recognizer.reset()
        self._recognizer.by_key = self._settings.mode == "hold" or (
            self._settings.mode == "toggle" and not self._talking
        )

    def _on_key(self, down: bool) -> None:
        mode, repeated, self._key_down = self._settings.mode, down == self._key_down, down
        if repeated or not (mode == "hold" or (mode == "toggle" and down)):
            return
        self._talking = down if mode == "hold" else not self._talking
        self._recognizer.by_key = mode == "hold" or not self._talking
        if not self._talking:
            self._handle(self._recognizer.finish())
        elif mode == "hold" and not self._tap:
            self._recognizer.press()

    def _handle(self, utterances: list[Utterance]) -> None:
        for utterance in utterances:
            self._deliver(self._session.handle(utterance))

    def _deliver(self, outcome: Outcome | None) -> None:
        if not outcome:
            return
        if outcome.effect is Effect.ACTS and outcome.action and not self.dry_run:
            self.runner.run(outcome.action)
        elif outcome.effect in (Effect.CANCELS, Effect.SLEEPS):
            self.runner.cancel()
        if outcome.confirmed and outcome.command and not self.dry_run:
            self.learn(outcome.confirmed, outcome.command.text)
        self._observer.outcome(outcome)

    def _close_microphone(self) -> None:
        source, self._microphone = self._microphone, None
        if source:
            source.close()

    def _open_microphone(self) -> None:
        if self._opened:
            microphone.rescan()
        self._opened = True
        self._observer.devices(microphone.devices())
        self._microphone = Microphone(self._device)
        self._device = self._microphone.name  # From now on this one, even if the default becomes another.
        self._zeros = (_GATED_S - _SILENT_S) * RATE
        self._restart()
        if self._lost:  # The first words may be the end of a sentence.
            self._recognizer.note_gap()
        self._lost = False

    def _hear(self, block: Block) -> None:
        self._zeros = 0 if block.samples.any() else self._zeros + len(block.samples)
        if time.monotonic() < self._deaf_until:
            self._restart()
        elif self._tap:
            self._tap(block.samples)
        else:
            if block.after_gap:
                self._recognizer.note_gap()
            self._handle(self._recognizer.feed(block.samples))
        self._observer.sound(block.samples, self._recognizer)

    def _present_state(self) -> State:
        if not self._microphone:
            return State.MUTED if self._muted else State.LOST if self._lost else State.STARTING
        if self._zeros > _GATED_S * RATE:
            return State.NO_SIGNAL
        if self._settings.mode in ("hold", "toggle") and not self._talking:
            return State.WAITING
        return State.ASLEEP if self._session.asleep else State.LISTENING

    def _may_doze(self) -> bool:
        busy = self._tap or self._observer.watching() or time.monotonic() < self._deaf_until
        return self._recognizer.idle and not busy

    def _turn(self) -> None:
        """Hear one block, or run the calls that came after the last."""
        try:
            if self._muted:
                self._close_microphone()
            elif not self._microphone:
                self._open_microphone()
            elif block := self._microphone.read():
                self._hear(block)
                if self._microphone.backlog:
                    return
        except MicrophoneLost as error:
            self._close_microphone()
            if not self._lost:
                self._observer.problem(f"{error} Waiting for it.")
            self._lost = True
        while not self._calls.empty():
            self._reporting(self._calls.get())
        if self._state != (state := self._present_state()):
            self._state = state
            self._observer.state(state)
        if time.monotonic() > self._polled + _PROFILE_POLL_S:
            self._polled = time.monotonic()
            if self._profile_stamp != (stamp := files.stamp(self._profile.path)):
                self._profile_stamp = stamp
                self.load()
        if self._muted or self._lost:
            with contextlib.suppress(queue.Empty):
                self._reporting(self._calls.get(timeout=_RETRY_S))
        elif self._microphone and self._may_doze():
            self._microphone.doze()

    def run(self, *, wait_for_microphone: bool = True) -> None:
        """Listen until `stop`. However it ends, the microphone and any held keys are released."""
        try:
            if not wait_for_microphone:
                self._open_microphone()
            self._observer.loaded(self._recognizer)
            self._reporting(self._set_mode)
            while not self._stopping:
                self._turn()
        finally:
            self._close_microphone()
            self._observer.ended()
            self._unwatch()
            self.runner.close()
            self._background.shutdown()
