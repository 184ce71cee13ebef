"""The main window."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QWidget

from sheet.storage.settings import Settings
from sheet.ui.library import Library
from sheet.ui.notice import NoticeBar
from sheet.ui.sheet_page.page import SheetPage
from sheet.ui.widgets.layouts import holding, row


class Window(QMainWindow):
    def __init__(self, settings: Settings, files: list[Path]) -> None:
        super().__init__()
        self.library = Library(settings, self)
        lives = [self.library.open(file) for file in files]
        undo, redo = QAction("Undo", self), QAction("Redo", self)
        undo.setShortcut(QKeySequence.StandardKey.Undo)
        redo.setShortcut(QKeySequence.StandardKey.Redo)
        self.menuBar().addMenu("&Edit").addActions([undo, redo])
        self.page = SheetPage(lives[-1], lambda: [live.sheet for live in lives[:-1]], [("Undo", undo)])
        undo.triggered.connect(lambda: self.page.controls.change(lambda sheet: sheet.undo()))
        redo.triggered.connect(lambda: self.page.controls.change(lambda sheet: sheet.redo()))
        sidebar = QWidget()
        sidebar.setFixedWidth(224)
        self.setCentralWidget(holding(row(sidebar, self.page, gap=0)))
        self.notices = NoticeBar(self)
        self.page.controls.noticed.connect(self.notices.say)
        self.resize(1280, 720)
        self.page.take_keys()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.page.read_key(event) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.page.take_keys()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.library.autosave.flush()
        self.library.autosave.close()
