"""The commands that the first frame needs. The menus, which come a moment later, list these and add the rest."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence

from sheet.registry import load
from sheet.ui.errands import history
from sheet.ui.widgets.labels import no_mnemonic

if TYPE_CHECKING:
    from sheet.ui.window import Window

Key = QKeySequence.StandardKey
Errand = Callable[["Window"], object]
_PRINT_OR_EXPORT = "sheet.ui.errands.files:print_or_export"


class Commands:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.all: list[QAction] = []
        self.undo = self.add("Undo", history.undo, Key.Undo)
        self.redo = self.add("Redo", history.redo, Key.Redo)
        usual = QKeySequence.listFromString("Ctrl+Shift+Z; Ctrl+Y")
        self.redo.setShortcuts([*self.redo.shortcuts(), *(keys for keys in usual if keys not in self.redo.shortcuts())])
        self.print = self.add("&Print…", lambda _: load(_PRINT_OR_EXPORT)(window, printing=True), Key.Print)
        self.export = self.add("&Export…", lambda _: load(_PRINT_OR_EXPORT)(window), "Ctrl+E")
        self.sidebar = self.add("Character &list", lambda _: None, "Ctrl+L")
        self.sidebar.setCheckable(True)
        self.sidebar.setChecked(True)
        self.page_buttons = [("Undo", self.undo), ("Print", self.print), ("Export", self.export)]

    def add(self, text: str, errand: Errand, keys: Key | str | None = None) -> QAction:
        command = QAction(text, self._window)
        if keys is not None:
            command.setShortcuts(
                QKeySequence.keyBindings(keys) if isinstance(keys, Key) else QKeySequence.listFromString(keys)
            )
        command.triggered.connect(lambda: self._window.errand(errand)())
        self._window.addAction(command)
        self.all.append(command)
        return command

    def name_undo_and_redo(self) -> None:
        labels = history.labels(self._window)
        for command, verb, label in zip((self.undo, self.redo), ("Undo", "Redo"), labels, strict=True):
            command.setText(no_mnemonic(f"{verb}: {label[:60]}") if label else verb)
            command.setEnabled(bool(label))
