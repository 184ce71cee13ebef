"""Loading and saving a sheet. The window and the command line share this one save."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from sheet.engine.merging import reconcile
from sheet.engine.refusal import Refusal
from sheet.engine.sheet import Sheet
from sheet.storage.disk import locked, read_bytes, write_atomically
from sheet.storage.sheet_format import decode_sheet, encode_sheet


def load_sheet(path: Path) -> Sheet[Any]:
    return decode_sheet(path.name, read_bytes(path))


def _write(path: Path, sheet: Sheet[Any]) -> None:
    write_atomically(path, encode_sheet(sheet))


def create_sheet(path: Path, sheet: Sheet[Any]) -> None:
    with locked(path):
        if path.exists():
            raise Refusal(f"{path.name} already exists, and is never overwritten.")
        _write(path, sheet)


def change_sheet(path: Path, change: Callable[[Sheet[Any]], Sheet[Any]]) -> Sheet[Any]:
    """Read, change and write under one lock. A file that cannot be read is left alone."""
    with locked(path):
        stored = load_sheet(path)
        changed = change(stored)
        if changed.revision != stored.revision:
            _write(path, changed)
        return changed


def save_sheet(path: Path, sheet: Sheet[Any]) -> Sheet[Any]:
    """Returns what the file now holds, which includes anything that was changed there meanwhile."""
    if not path.exists():
        create_sheet(path, sheet)
        return sheet
    return change_sheet(path, lambda stored: reconcile(sheet, stored))
