"""Puts every change on disk moments after it is made, on a thread of its own, and retries what fails."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from sheet.engine.merging import Conflict, reconcile
from sheet.engine.refusal import Refusal
from sheet.engine.sheet import Sheet
from sheet.storage.log import report_unexpected
from sheet.storage.sheet_files import save_sheet
from sheet.ui.live_sheet import LiveSheet

DELAY = 100  # milliseconds: long enough for a click to be painted first
RETRY_DELAY = 2000


def _save(path: Path, sheet: Sheet[Any]) -> Sheet[Any] | Refusal:
    try:
        return save_sheet(path, sheet)
    except Refusal as refusal:
        return refusal
    except Exception as error:
        return Refusal(report_unexpected(error))


class Autosave(QObject):
    merged = Signal(object)  # the LiveSheet whose changes were replayed on another copy's
    _finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: dict[LiveSheet, None] = {}
        self._running: dict[LiveSheet, tuple[Sheet[Any], Future[Sheet[Any] | Refusal]]] = {}
        self._worker = ThreadPoolExecutor(1, "autosave")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._start)
        self._finished.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    def schedule(self, live: LiveSheet, delay: int = DELAY) -> None:
        self._waiting[live] = None
        if not self._timer.isActive() or self._timer.remainingTime() > delay:
            self._timer.start(delay)

    def forget(self, live: LiveSheet) -> None:
        self._waiting.pop(live, None)

    def flush(self) -> None:
        """Returns when all that can be saved has been."""
        self._collect(wait=True)
        for _ in range(2):  # a merge can leave something more to save
            self._start()
            self._collect(wait=True)

    def close(self) -> None:
        self._timer.stop()
        self._worker.shutdown()

    def _start(self) -> None:
        for live in [live for live in self._waiting if live not in self._running]:
            del self._waiting[live]
            if live.unsaved:
                future = self._worker.submit(_save, live.path, live.sheet)
                self._running[live] = (live.sheet, future)
                future.add_done_callback(lambda _: self._finished.emit())

    def _collect(self, wait: bool = False) -> None:
        for live, (sent, future) in list(self._running.items()):
            if wait or future.done():
                del self._running[live]
                self._take_result(live, sent, future.result())

    def _take_result(self, live: LiveSheet, sent: Sheet[Any], stored: Sheet[Any] | Refusal) -> None:
        try:
            if isinstance(stored, Refusal):
                raise stored
            latest = live.sheet if stored is sent else reconcile(live.sheet, stored)
        except Refusal as refusal:
            live.note_save(live.saved_revision, refusal)
            if not isinstance(refusal, Conflict):
                self.schedule(live, RETRY_DELAY)
            return
        live.become(latest)
        live.note_save(stored.revision)
        if stored is not sent:
            self.merged.emit(live)
        if live.unsaved:
            self.schedule(live)
