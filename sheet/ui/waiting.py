"""Passing time from the window, for one sheet or many: it stops at a crisis, and one click goes on."""

from collections.abc import Callable, Sequence
from typing import Any

from sheet.engine.sheet import Sheet
from sheet.engine.stopping import first_stop
from sheet.engine.words import brief_duration, duration, sentences
from sheet.ui.notice import Notice


class Waiting:
    def __init__(
        self,
        watched: Callable[[], Sequence[Sheet[Any]]],
        wait: Callable[[int], bool],
        say: Callable[[Notice], None],
    ) -> None:
        """`watched` gives those whose crises count. `wait` passes so many seconds, and tells whether it could."""
        self._watched, self._wait, self._say = watched, wait, say

    def warning(self, seconds: int) -> str:
        """For a preview."""
        stop = first_stop(self._watched(), seconds)
        if not stop or stop.after == seconds:
            return ""
        return sentences(f"Stops after {duration(stop.after)}." if stop.after else "", stop.why)

    def start(self, seconds: int) -> None:
        stop = first_stop(self._watched(), seconds)
        if stop is None:
            self._wait(seconds)
        elif not stop.after or self._wait(stop.after):
            if stop.after == seconds:
                self._say(Notice(stop.why, "crisis"))
                return
            left = seconds - stop.after
            stopped = f"Time stopped after {duration(stop.after)}." if stop.after else "Time has not moved."
            button = f"Go on ({brief_duration(left)})"
            self._say(Notice(sentences(stopped, stop.why), "crisis", button, lambda: self._go_on(left, stop.death_in)))

    def _go_on(self, left: int, warned_of: int) -> None:
        if (not warned_of or self._wait(warned_of)) and left > warned_of:
            self.start(left - warned_of)
