"""The number typed before a key: the 3 of `3` `L`."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

MOST_DIGITS = 5
TURN_KEY = "T"


class Tally(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.digits = ""

    @property
    def amount(self) -> int:
        return int(self.digits or 1)

    def take(self) -> int:
        amount = self.amount
        self._show("")
        return amount

    def read_key(self, event: QKeyEvent) -> bool:
        """Whether the key was a digit, or took digits away."""
        if event.text().isdecimal():
            self._show((self.digits + str(int(event.text()))).lstrip("0")[:MOST_DIGITS])
        elif self.digits and event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Backspace):
            self._show("" if event.key() == Qt.Key.Key_Escape else self.digits[:-1])
        else:
            return False
        return True

    def _show(self, digits: str) -> None:
        if digits != self.digits:
            self.digits = digits
            self.changed.emit()


def letter_of(event: QKeyEvent, letters: Iterable[str]) -> str | None:
    """The letter pressed, in either case. Holding a key down does not repeat a hit."""
    held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
    pressed = event.text().upper()
    return pressed if pressed in set(letters) and not event.modifiers() & held and not event.isAutoRepeat() else None
