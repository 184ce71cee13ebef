"""Starts the window."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from sheet.drawing.theme import LIGHT
from sheet.storage.settings import load_settings
from sheet.ui.look import look
from sheet.ui.window import Window


def run(files: list[Path]) -> int:
    application = QApplication(["woundsheet"])
    look.wear(application, LIGHT)
    window = Window(load_settings(), files)
    window.show()
    return application.exec()
