"""Long work, kept off the interface's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from PyQt6 import sip
from PyQt6.QtCore import QObject, Qt, pyqtSignal
from PyQt6.QtWidgets import QProgressDialog, QWidget

from voicecmd.errors import VoicecmdError

Result = TypeVar("Result")
_PATIENCE_MS = 400


class _Job(NamedTuple):
    future: Future[Any]
    owner: QObject
    then: Callable[[Any], object]
    progress: QProgressDialog | None


class Jobs(QObject):
    """Runs work on two threads. `failed` carries the message of a user's error."""

    failed = pyqtSignal(str)
    _finished = pyqtSignal(object)

    def __init__(self) -> None:
        super().__init__()
        self._threads = ThreadPoolExecutor(2, "job")
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        owner: QObject,
        work: Callable[[], Result],
        then: Callable[[Result], object] = lambda _: None,
        title: str = "",
    ) -> None:
        """Do some work, and hand its result to `then` on the interface's thread, if `owner` still exists.

        With a title, slow work shows its progress and can be cancelled: its result is then dropped.
        """
        if self._closed:
            return
        progress = None
        if title and isinstance(owner, QWidget):
            progress = QProgressDialog(title, self.tr("Cancel"), 0, 0, owner)
            progress.setMinimumDuration(_PATIENCE_MS)
            progress.setValue(0)
        job = _Job(self._threads.submit(work), owner, then, progress)
        job.future.add_done_callback(lambda _: self._finished.emit(job))

    def _deliver(self, job: _Job) -> None:
        if sip.isdeleted(job.owner) or self._closed:
            return
        cancelled = job.progress is not None and job.progress.wasCanceled()
        if job.progress:
            job.progress.reset()
            job.progress.deleteLater()
        try:
            if not cancelled:
                job.then(job.future.result())
        except VoicecmdError as error:
            self.failed.emit(str(error))

    def close(self) -> None:
        """Wait for the work that was started, and drop its results."""
        self._closed = True
        self._threads.shutdown()
