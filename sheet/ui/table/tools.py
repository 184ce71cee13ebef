"""What the table's rows of buttons have in common."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QWidget

from sheet.ui.notice import Notice
from sheet.ui.previews import Preview
from sheet.ui.table.storyteller import Storyteller
from sheet.ui.table.view import RosterView
from sheet.ui.tally import Tally
from sheet.ui.widgets.buttons import Button


class Tools(QWidget):
    hinted = Signal(object)  # the Preview of what is under the pointer, or None

    def __init__(self, storyteller: Storyteller, view: RosterView, tally: Tally) -> None:
        super().__init__()
        self.storyteller, self.view, self.tally = storyteller, view, tally

    def say(self, text: str) -> None:
        self.storyteller.noticed.emit(Notice(text))


class PreviewingButton(Button):
    def __init__(
        self, tools: Tools, text: str, act: Callable[[], object], preview: Callable[[], Preview], hint: str = ""
    ) -> None:
        super().__init__(text, act, hint=hint)
        self._tools, self._preview = tools, preview

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self._tools.hinted.emit(self._preview())
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self._tools.hinted.emit(None)
        return super().event(event)
