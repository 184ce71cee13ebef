"""The icon in the formats that Windows and macOS want."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from sheet.packaged import resource
from sheet.printing.devices import ensure_application


def draw_icon(file: Path, side: int) -> Path:
    ensure_application()
    drawing = QImageReader(str(resource("icons/woundsheet.svg")))
    drawing.setScaledSize(QSize(side, side))
    if not drawing.read().save(str(file)):
        raise SystemExit(f"Qt could not write {file}.")
    return file
