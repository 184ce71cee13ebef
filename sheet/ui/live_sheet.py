"""A sheet that is open: its file, its latest state, and whether that is safely on disk."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from sheet.engine.refusal import Refusal
from sheet.engine.sheet import Sheet


class LiveSheet(QObject):
    changed = Signal()
    saving_changed = Signal()

    def __init__(self, path: Path, sheet: Sheet[Any]) -> None:
        super().__init__()
        self.path = path
        self.sheet = sheet
        self.saved_revision = sheet.revision
        self.problem: Refusal | None = None  # why the last save failed

    @property
    def name(self) -> str:
        return str(self.sheet.character.name)

    @property
    def unsaved(self) -> bool:
        return self.sheet.revision != self.saved_revision

    def become(self, sheet: Sheet[Any]) -> None:
        if sheet is not self.sheet:
            self.sheet = sheet
            self.changed.emit()

    def note_save(self, revision: str, problem: Refusal | None = None) -> None:
        self.saved_revision, self.problem = revision, problem
        self.saving_changed.emit()
