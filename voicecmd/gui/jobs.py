"""Long work, kept off the interface's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PyQt6 import sip
from PyQt6.QtCore import QObject, Qt, pyqtSignal
from PyQt6.QtWidgets import QProgressDialog, QWidget

from voicecmd.errors import VoicecmdError

Result = TypeVar("Result")
_PATIENCE_MS = 400


class Jobs(QObject):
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
        self._threads.submit(work).add_done_callback(
            lambda future: self._finished.emit((future, owner, then, progress))
        )

    def _deliver(self, job: tuple[Future[Any], QObject, Callable[[Any], object], QProgressDialog | None]) -> None:
        future, owner, then, progress = job
        if sip.isdeleted(owner) or self._closed:
            return
        cancelled = progress is not None and progress.wasCanceled()
        if progress:
            progress.reset()
            progress.deleteLater()
        try:
            if not cancelled:
                then(future.result())
        except VoicecmdError as error:
            self.failed.emit(str(error))

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown()
