import pytest

from sheet.storage.settings import load_settings
from sheet.storage.sheet_files import create_sheet
from sheet.ui.window import Window
from tests.ui.person import Person


@pytest.fixture
def start(qtbot, qtmodeltester):
    """Starts Woundsheet on these files, and gives someone to use it."""
    windows = []

    def start(*files):
        window = Window(load_settings(), list(files))
        windows.append(window)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Person(window, qtbot, qtmodeltester)

    yield start
    for window in windows:
        window.close()
        window.deleteLater()


@pytest.fixture
def open_sheet(start, tmp_path):
    """Opens the window on the last of these sheets. The others are at hand."""

    def open_sheet(*sheets):
        files = [tmp_path / f"{sheet.id}.woundsheet" for sheet in sheets]
        for file, sheet in zip(files, sheets, strict=True):
            create_sheet(file, sheet)
        return start(*files)

    return open_sheet
