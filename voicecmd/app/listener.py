"""The listening thread: sound goes through the recognizer and the session to the actor, and on through faults."""

import contextlib
import copy
import dataclasses
import logging
import queue
import time
from collections.abc import Callable

import numpy as np

from voicecmd.app import catalogue
from voicecmd.app.actor import Actor
from voicecmd.app.configuration import Prepared
from voicecmd.app.inlet import Inlet
from voicecmd.app.observer import Observer, Problems, State
from voicecmd.app.outcome import Effect, Outcome, Question
from voicecmd.app.session import Session
from voicecmd.audio.stream import Block, Stream
from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError
from voicecmd.recognition.results import Utterance
from voicecmd.settings import Settings
from voicecmd.vocabulary import keys

_RETRY_S = 0.4
_log = logging.getLogger(__name__)


class Listener:
    """`run` listens on the calling thread. Every other public method is for any thread, and returns at once.

    Args:
        keep: is given each outcome that is not of a dry run, to learn from.
        stream: to hear in place of the microphone.

    Attributes:
        dry_run: when set, nothing acts and nothing is learnt.
    """

    def __init__(
        self,
        prepared: Prepared,
        actor: Actor,
        observer: Observer,
        problems: Problems,
        *,
        keep: Callable[[Outcome], None] = lambda _: None,
        stream: Stream | None = None,
        dry_run: bool = False,
    ) -> None:
        self.dry_run = dry_run
        self.runner = actor.runner
        self._actor = actor
        self._observer = observer
        self._problems = problems
        self._keep = keep
        self._prepared = prepared
        self._settings = prepared.configuration.settings
        self._inlet = Inlet(self._settings.device, observer, problems, stream)
        self._session = Session(prepared.configuration, prepared.homonyms, actor.focused, self._now_s)
        self._recognizer = prepared.recognizer
        self._recognizer.prior = self._session.prior
        self._calls: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._tap: Callable[[np.ndarray], None] | None = None
        self._unwatch_key: Callable[[], None] | None = None
        self._key_down = False
        self._talking = False
        self._stopping = False
        self._started = time.monotonic()
        self._heard_s = 0.0
        self._used_s = 0.0  # When a command was last heard, or listening was woken.
        self._reported_state = State.STARTING
        self._reported_question: Question | None = None
        self._reported_off = self._session.switched_off

    # Requests from other threads.

    def _call(self, function: Callable[[], object]) -> None:
        """Run a function on the listening thread, after the sound that has arrived so far."""
        self._calls.put(function)
        self._inlet.interrupt()

    def stop(self) -> None:
        """Make `run` return. A signal handler may call this."""
        self._stopping = True

    def mute(self, muted: bool) -> None:
        """Close the microphone, or open it again."""
        self._call(lambda: self._set_muted(muted))

    def reopen(self) -> None:
        """Look for devices again, and open the one that the settings name."""
        self._call(lambda: self._inlet.choose(self._settings.device))

    def sleep(self, asleep: bool) -> None:
        """Go to sleep, or wake."""
        self._call(lambda: self._set_asleep(asleep))

    def talk(self, down: bool) -> None:
        """Report the talk key going down or up."""
        self._call(lambda: self._on_key(down))

    def choose(self, question: Question, number: int) -> None:
        """Answer a question by hand, if it is still open."""
        self._call(lambda: self._deliver(self._session.choose(question, number)))

    def dismiss(self) -> None:
        """Close any question."""
        self._call(self._session.dismiss)

    def switch(self, name: str, *, on: bool) -> None:
        """Switch a vocabulary on or off."""
        self._call(lambda: self._session.switch(name, on=on))

    def divert(self, tap: Callable[[np.ndarray], None] | None) -> None:
        """Hand all sound to a function instead of recognising it, until called with None."""
        self._call(lambda: self._set_tap(tap))

    @property
    def is_diverted(self) -> bool:
        """Whether sound is going to a function that was given to `divert`."""
        return self._tap is not None

    def apply(self, settings: Settings) -> None:
        """Take in the settings that need no new recognizer."""
        self._call(lambda: self._apply(settings))

    def adopt(self, prepared: Prepared) -> None:
        """Go on with other vocabularies, or another profile or recognizer."""
        self._call(lambda: self._adopt(prepared))

    def fail(self, error: BaseException) -> None:
        """Make `run` raise an error of another thread, which would otherwise go unseen."""

        def raise_it() -> None:
            raise error

        self._call(raise_it)

    def active_commands(self) -> list[catalogue.Entry]:
        """Return what can be said now. This reads a copy of the session, so it need not wait for its thread."""
        return catalogue.active_commands(copy.copy(self._session))

    # The listening thread.

    def _now_s(self) -> float:
        """Return the session's time, which runs ahead of the clock when a recording is piped in."""
        return max(time.monotonic() - self._started, self._heard_s)

    def _apply(self, settings: Settings) -> None:
        before = self._settings
        self._settings = settings
        if (before.mode, before.talk_key) != (settings.mode, settings.talk_key):
            self._set_mode()
        if before.device != settings.device:
            self._inlet.choose(settings.device)
        if before.sleep_after_s != settings.sleep_after_s:
            self._used_s = self._now_s()

    def _adopt(self, prepared: Prepared) -> None:
        self._session.configure(prepared.configuration, prepared.homonyms)
        if prepared.recognizer is not self._prepared.recognizer:
            self._recognizer.adopt(prepared.recognizer)
        self._prepared = prepared
        self._observer.loaded(prepared)

    def _set_muted(self, muted: bool) -> None:
        self._inlet.muted = muted
        if muted:
            self._inlet.close()
            self._session.dismiss()
            self._actor.stand_down()

    def _set_asleep(self, asleep: bool) -> None:
        self._session.asleep = asleep
        self._used_s = self._now_s()
        if asleep:
            self._actor.stand_down()

    def _set_tap(self, tap: Callable[[np.ndarray], None] | None) -> None:
        self._tap = tap
        self._restart()

    def _set_mode(self) -> None:
        mode = self._settings.mode
        self._stop_watching_key()
        self._talking = False
        self._set_asleep(mode == "wake")
        self._session.may_ask = mode != "hold"
        self._restart()
        with self._problems.catching("talk key"):
            if mode in ("hold", "toggle"):
                self._unwatch_key = self.runner.desktop.watch(keys.talk_key(self._settings.talk_key), self.talk)

    def _stop_watching_key(self) -> None:
        if self._unwatch_key:
            self._unwatch_key()
        self._unwatch_key = None

    @property
    def _waits_for_key(self) -> bool:
        return self._settings.mode in ("hold", "toggle") and not self._talking

    def _restart(self) -> None:
        """Drop any utterance in progress."""
        self._recognizer.reset()
        self._recognizer.by_key = self._settings.mode == "hold" or self._waits_for_key

    def _on_key(self, down: bool) -> None:
        mode = self._settings.mode
        repeated = down == self._key_down
        self._key_down = down
        if mode == "hold" and not repeated:
            self._talking = down
        elif mode == "toggle" and down and not repeated:
            self._talking = not self._talking
        else:
            return
        self._used_s = self._now_s()
        self._recognizer.by_key = mode == "hold" or not self._talking
        if not self._talking:
            self._handle(self._recognizer.finish())
        elif mode == "hold" and not self._tap:
            self._recognizer.press()

    def _handle(self, utterances: list[Utterance]) -> None:
        for utterance in utterances:
            self._deliver(self._session.handle(utterance))

    def _deliver(self, outcome: Outcome | None) -> None:
        if outcome is None:
            return
        self._problems.clear("hearing")
        if outcome.effect is Effect.ACTS and self.dry_run:
            outcome = dataclasses.replace(outcome, effect=Effect.WOULD_ACT)
        elif outcome.effect is Effect.ACTS and outcome.action:
            outcome = self._actor.act(outcome)
        elif outcome.effect is Effect.CANCELS:
            self.runner.cancel()
        elif outcome.effect is Effect.SLEEPS:
            self._actor.stand_down()
        if outcome.effect is not Effect.NONE:
            self._used_s = self._now_s()
        if not self.dry_run and outcome.effect is not Effect.YIELDS:
            self._keep(outcome)
        kinds = " ".join(step.kind for step in outcome.action)
        _log.info("%s (%s): %s %s", outcome.utterance.status, outcome.utterance.reason, outcome.effect, kinds)
        self._observer.outcome(outcome)

    def _hear(self, block: Block) -> None:
        self._heard_s += len(block.samples) / RATE
        if self._actor.is_sounding:
            self._restart()
        elif self._tap:
            self._tap(block.samples)
        else:
            if block.after_gap:
                self._recognizer.note_gap()
            self._session.grid = self._actor.grid
            self._handle(self._recognizer.feed(block.samples))
        self._observer.sound(block.samples, self._recognizer)

    def _on_opened(self) -> None:
        self._restart()
        self._used_s = self._now_s()

    def _take_in_sound(self) -> None:
        """Hear one block, or open the microphone, or wait a while for a reason to."""
        if self._inlet.stream:
            if block := self._inlet.read():
                self._serve(lambda: self._hear(block))
            elif not self._calls.empty():  # Each call marks its place in the sound.
                self._serve(self._calls.get())
        elif not self._inlet.muted and self._inlet.try_to_open():
            self._on_opened()
        else:
            self._report_changes()
            with contextlib.suppress(queue.Empty):
                self._serve(self._calls.get(timeout=_RETRY_S))

    def _serve(self, call: Callable[[], object]) -> None:
        try:
            call()
        except VoicecmdError as error:
            self._problems.report("hearing", str(error))

    def _sleep_if_unused(self) -> None:
        limit_s = self._settings.sleep_after_s
        always_on = self._settings.mode in ("always", "wake")
        busy = self._tap or self._session.question
        if limit_s and always_on and not busy and not self._session.asleep and self._now_s() - self._used_s > limit_s:
            self._set_asleep(True)

    def _state(self) -> State:
        if self._inlet.state:
            return self._inlet.state
        if self._waits_for_key:
            return State.WAITING
        return State.ASLEEP if self._session.asleep else State.LISTENING

    def _report_state(self, state: State) -> None:
        if state is not self._reported_state:
            self._reported_state = state
            _log.info("state: %s", state)
            self._observer.state(state)

    def _report_changes(self) -> None:
        self._report_state(self._state())
        question = self._session.question
        if question is not self._reported_question:
            self._reported_question = question
            self._observer.question(question)
        if self._session.switched_off != self._reported_off:
            self._reported_off = self._session.switched_off
            self._observer.switched(self._reported_off)

    def _may_doze(self) -> bool:
        busy = self._tap or self._observer.watching() or self._actor.is_sounding
        return self._recognizer.idle and not busy

    def _turn(self) -> None:
        self._take_in_sound()
        if not self._inlet.is_behind:
            while not self._calls.empty():
                self._serve(self._calls.get())
        self._sleep_if_unused()
        self._report_changes()
        if self._inlet.stream and self._may_doze():
            self._inlet.stream.doze()

    def run(self, *, wait_for_microphone: bool = True) -> None:
        """Listen until `stop`, or the end of a stream. However it ends, the microphone and held keys are released.

        Args:
            wait_for_microphone: if false, one that is absent at the start raises MicrophoneLost.
        """
        try:
            if not wait_for_microphone and not self._inlet.stream:
                self._inlet.open()
            self._observer.loaded(self._prepared)
            self._set_mode()
            self._report_changes()
            while not self._stopping:
                self._turn()
        except EOFError:
            self._handle(self._recognizer.finish())
            self._actor.wait()
        finally:
            self._inlet.close()
            self._stop_watching_key()
            self.runner.cancel()
            self._report_state(State.STOPPED)
