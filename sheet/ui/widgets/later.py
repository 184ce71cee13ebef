"""What the window's very first frame can do without, so that the track is there to click the sooner."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from sheet.ui.widgets.layouts import column


class Later(QWidget):
    """Builds its content as it is shown or, if its window is not yet on the screen, just after that is painted."""

    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build = build

    def _fill(self) -> None:
        if not self.layout():
            self.setLayout(layout := column(content := self._build()))
            content.show()
            layout.activate()  # Qt has done its laying out before it says that a widget is shown

    def showEvent(self, event: QShowEvent) -> None:
        if (window := self.window().windowHandle()) and window.isExposed():
            self._fill()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.layout():
            QTimer.singleShot(0, self, self._fill)
