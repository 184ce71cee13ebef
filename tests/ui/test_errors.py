import subprocess
import sys

import pytest
from PySide6.QtCore import qInstallMessageHandler, qWarning
from PySide6.QtWidgets import QPushButton

from sheet.storage.log import log_file
from sheet.ui.app import catch_unexpected_errors, log_qt_messages
from tests.playing import make


class Faulty(QPushButton):
    def event(self, event):
        return super().event(event)

    def sizeHint(self):
        raise ValueError("a fault in a nested handler")


@pytest.mark.qt_no_exception_capture
def test_an_error_in_a_nested_handler_gives_the_usual_message(open_sheet, monkeypatch):
    player = open_sheet(make("cofd"))
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    catch_unexpected_errors(player.window)
    button = Faulty(player.window)
    button.show()
    button.adjustSize()
    player.wait_until(lambda: "Something went wrong" in player.notice)
    assert "a fault in a nested handler" in log_file().read_text()
    button.deleteLater()
    player.type("l")
    assert player.status["track"] == "X_____"


def test_qts_warnings_reach_the_log():
    before = qInstallMessageHandler(None)
    log_qt_messages()
    qWarning("something of Qt's")
    qInstallMessageHandler(before)
    assert "qt: something of Qt's" in log_file().read_text()


RESTYLING = """
import gc
from PySide6.QtWidgets import QApplication, QWidget
from sheet.ui.widgets.look import look

class Busy(QWidget):
    def changeEvent(self, event):
        self.made = [[] for _ in range(5000)]  # enough to set the collector off

application = QApplication([])
gc.collect()
kept = [Busy() for _ in range(50)]
for _ in range(50):
    forgotten = QWidget()
    forgotten.circle = forgotten
    forgotten.ensurePolished()
for widget in kept:
    widget.ensurePolished()
look.dress()
assert gc.isenabled()
"""


def test_restyling_survives_widgets_that_are_waiting_for_the_collector():
    assert subprocess.run([sys.executable, "-c", RESTYLING]).returncode == 0
