"""Keeps open things in step with their files, on a thread of its own. Saving and re-reading are the same job."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from sheet.engine.base.refusal import Refusal
from sheet.storage.disk import Signature, signature_of
from sheet.storage.log import report_unexpected
from sheet.workspace.files.live_file import LiveFile

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

DELAY = 100  # milliseconds: long enough for a click to be painted first
LONG_DELAY = 450
RETRY_DELAY = 1000


class Vanished(Refusal):
    """The file is gone, and nothing here was waiting to be saved."""


def _run(save: Callable[[], Any], path: Path, unsaved: bool) -> tuple[Any, Signature]:
    """With the file's signature from before: one taken after a save could be that of another machine's save."""
    before = signature_of(path)
    try:
        if before is None and not unsaved:
            raise Vanished(f"{path.name} is no longer in {path.parent}.")
        return save(), before
    except Refusal as refusal:
        return refusal, before
    except Exception as error:
        return Refusal(report_unexpected(error)), before


class Autosave(QObject):
    merged = Signal(object, object)  # what has been merged with changes made elsewhere, and its history before
    troubled = Signal(object)  # what has a new problem, or has lost one
    _finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: dict[LiveFile, None] = {}
        self._running: dict[LiveFile, Future[tuple[Any, Signature]]] = {}
        self._suspect: set[LiveFile] = set()
        self._worker: Executor | None = None  # until there is work
        sys.setswitchinterval(0.001)  # or a click would wait 5 ms at a time for a save to give way
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._start)
        self._finished.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    def schedule(self, live: LiveFile, delay: int = DELAY) -> None:
        self._waiting[live] = None
        if not self._timer.isActive() or self._timer.remainingTime() > delay:
            self._timer.start(delay)

    def let_the_window_draw(self) -> None:
        """After a large change: a thread that is saving halves the window's speed."""
        self._timer.start(LONG_DELAY)

    def is_busy_with(self, live: LiveFile) -> bool:
        return live in self._running or live in self._waiting

    def forget(self, live: LiveFile) -> None:
        self._collect(wait=True)
        self._waiting.pop(live, None)
        self._suspect.discard(live)

    @contextmanager
    def paused_for(self, live: LiveFile) -> Iterator[None]:
        """While its file is moved or deleted. If that fails, saving goes on as before."""
        self.forget(live)
        try:
            yield
        except Refusal:
            self.schedule(live)
            raise

    def in_background(self, work: Callable[[], Any]) -> "Future[Any]":
        from concurrent.futures import ThreadPoolExecutor

        self._worker = self._worker or ThreadPoolExecutor(1, "autosave")
        return self._worker.submit(work)

    @property
    def backlog(self) -> int:
        return len(self._running.keys() | {live for live in self._waiting if live.unsaved})

    def flush(self, advance: Callable[[], object] = lambda: None) -> None:
        """Returns when all that can be saved has been. `advance` is called as each file is done."""
        self._collect(wait=True, advance=advance)
        for _ in range(2):  # a merge can leave something more to save
            self._start(only_unsaved=True)
            self._collect(wait=True, advance=advance)

    def close(self) -> None:
        self._timer.stop()
        self._waiting.clear()
        if self._worker:
            self._worker.shutdown(cancel_futures=True)
        self._worker = None

    def _start(self, only_unsaved: bool = False) -> None:
        for live in [
            live for live in self._waiting if live not in self._running and (live.unsaved or not only_unsaved)
        ]:
            del self._waiting[live]
            self._running[live] = self.in_background(partial(_run, live.prepare_save(), live.path, live.unsaved))
            self._running[live].add_done_callback(lambda _: self._finished.emit())

    def _collect(self, wait: bool = False, advance: Callable[[], object] = lambda: None) -> None:
        for live in list(self._running):
            if live in self._running and (wait or self._running[live].done()):
                result, live.signature = self._running.pop(live).result()
                self._take(live, result)
                if signature_of(live.path) != live.signature:  # read it back, to see whose save stands
                    self.schedule(live, LONG_DELAY)
                advance()
        if self._waiting and not self._timer.isActive():
            self._timer.start(DELAY)

    def _take(self, live: LiveFile, result: Any) -> None:
        had_problem = live.problem is not None
        try:
            if isinstance(result, Refusal):
                raise result
            merged = live.take_saved(*result)
        except Refusal as refusal:
            self._fail(live, refusal)
            return
        self._suspect.discard(live)
        live.note_problem(None)
        if had_problem:
            self.troubled.emit(live)
        if merged:
            self.merged.emit(live, merged.history)
        if live.unsaved:
            self.schedule(live)

    def _fail(self, live: LiveFile, refusal: Refusal) -> None:
        if not live.unsaved and live not in self._suspect:
            # A sync tool may be halfway through writing it, or between deleting it and renaming another in.
            self._suspect.add(live)
            self.schedule(live, RETRY_DELAY)
            return
        if live.unsaved:
            self.schedule(live, RETRY_DELAY)
        live.note_problem(refusal)
        self.troubled.emit(live)
