"""Runs actions in order, away from the caller's thread, so that none can stall listening."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait

import numpy as np

from voicecmd.actions import desktop
from voicecmd.actions.backends.base import Desktop
from voicecmd.actions.grid import Area
from voicecmd.actions.performer import Job, Performer
from voicecmd.actions.turns import Turns
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import steps
from voicecmd.vocabulary.steps import Action, Step

_SLOW_S = 5
_CLOSING_S = 5
_PLANNED_DELAYS = {"hold", "wait", "launch", "switch", "say", "play"}


def _silent(_samples: np.ndarray) -> None:
    raise VoicecmdError("there is nothing to play sound on")


class Runner:
    """Every method is for any thread, and the callbacks come from the runner's own.

    Args:
        on_problem: is told of each failure. The message holds no typed text.
        on_grid: is told where the pointer's grid is, or None to hide it.
        play: starts playing mono float32 samples at RATE.
        own_focus: says whether keys would reach voicecmd's own window. Without it, the desktop is asked.
    """

    def __init__(
        self,
        on_problem: Callable[[str], None],
        on_grid: Callable[[Area | None], None] = lambda _: None,
        *,
        play: Callable[[np.ndarray], None] | None = None,
        own_focus: Callable[[], bool] | None = None,
    ) -> None:
        self._on_problem = on_problem
        self._performer = Performer(
            lambda: self.desktop,
            on_problem,
            on_grid,
            play or _silent,
            own_focus or (lambda: self.desktop.focus().own),
        )
        self._turns = Turns()
        self._cancelled = threading.Event()
        self._unfinished: set[Future[bool]] = set()
        self._desktop: Desktop | None = None
        self._connecting = threading.Lock()

    @property
    def desktop(self) -> Desktop:
        """The connection that actions and the talk key share. Raises VoicecmdError where there is no desktop."""
        with self._connecting:
            if not self._desktop:
                self._desktop = desktop.connect()
            return self._desktop

    def run(self, action: Action, language: str = "en", after: Future[bool] | None = None) -> Future[bool]:
        """Queue a bound action. The result says whether it ran without failing.

        Args:
            language: that of its `say` steps.
            after: the result of the command before it in a chain. If that has failed, this one fails unreported.
        """
        return self._queue(lambda job: self._perform(action, job), language, after)

    def prepare(self) -> Future[bool]:
        """Connect now, and ask for any consent that the desktop wants, so that the first command need not."""

        def prepare(_job: Job) -> None:
            try:
                connection = self.desktop
            except VoicecmdError:  # Not every vocabulary needs a desktop. An action that does will say so.
                return
            connection.prepare()

        return self._queue(prepare)

    def cancel(self) -> None:
        """Cut short what is running, drop what is waiting, and let go of every key and button."""
        cancelled = self._cancelled
        self._cancelled = threading.Event()
        cancelled.set()
        self._queue(lambda _job: self._performer.let_go())

    def close(self) -> None:
        """Cancel, wait until all is released, and disconnect."""
        self.cancel()
        wait(self._unfinished.copy(), _CLOSING_S)
        with self._connecting:
            if self._desktop:
                self._desktop.close()
                self._desktop = None

    def _queue(
        self, work: Callable[[Job], None], language: str = "", after: Future[bool] | None = None
    ) -> Future[bool]:
        job = Job(self._turns, self._cancelled, language)
        future: Future[bool] = Future()
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        threading.Thread(target=self._work, args=(work, job, after, future), name="action", daemon=True).start()
        return future

    def _work(self, work: Callable[[Job], None], job: Job, after: Future[bool] | None, future: Future[bool]) -> None:
        succeeded = False
        job.turn.wait()
        try:
            chain_broken = after and after.done() and not after.result()
            if not chain_broken:
                work(job)
                succeeded = True
        except Exception as error:  # Whatever a back end raises, listening goes on.
            self._on_problem(str(error))
        finally:
            future.set_result(succeeded)
            job.turn.end()

    def _perform(self, action: Action, job: Job) -> None:
        """Read every step before doing any. After a failure, nothing stays held."""
        planned = []
        for step in steps.unrolled(action):
            with _naming(step):
                planned.append((step, step.values()))
        for step, values in planned:
            if job.cancelled.is_set():
                return
            try:
                with _naming(step), self._timed(step):
                    self._performer.perform(job, step.kind, values)
            except VoicecmdError:
                self._performer.release(job.keys_down)
                raise

    @contextlib.contextmanager
    def _timed(self, step: Step) -> Iterator[None]:
        allowed_s = _SLOW_S + steps.LONGEST_S if step.kind in _PLANNED_DELAYS else _SLOW_S
        alarm = threading.Timer(allowed_s, self._on_problem, [f"{step.kind}: this is taking long"])
        alarm.daemon = True
        alarm.start()
        try:
            yield
        finally:
            alarm.cancel()


@contextlib.contextmanager
def _naming(step: Step) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise VoicecmdError(f"{step.kind}: {error}") from error
