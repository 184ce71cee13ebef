"""Every character that the window knows of."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from sheet.engine.sheet import Sheet
from sheet.storage.disk import make_folder, unused_path
from sheet.storage.settings import Settings
from sheet.storage.sheet_files import create_sheet, load_sheet
from sheet.storage.sheet_format import SUFFIX
from sheet.ui.autosave import Autosave
from sheet.ui.live_sheet import LiveSheet


class Library(QObject):
    listed = Signal()  # a character has come or gone
    changed = Signal(object)

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = settings
        self.sheets: dict[Path, LiveSheet] = {}
        self.autosave = Autosave(self)

    def open(self, path: Path) -> LiveSheet:
        path = path.resolve()
        return self.sheets.get(path) or self._adopt(path, load_sheet(path))

    def add(self, sheet: Sheet[Any]) -> LiveSheet:
        path = unused_path(make_folder(self.settings.library_folder).resolve(), sheet.character.name, SUFFIX)
        create_sheet(path, sheet)
        return self._adopt(path, sheet)

    def _adopt(self, path: Path, sheet: Sheet[Any]) -> LiveSheet:
        live = self.sheets[path] = LiveSheet(path, sheet)
        live.changed.connect(lambda: self.autosave.schedule(live))
        return live
