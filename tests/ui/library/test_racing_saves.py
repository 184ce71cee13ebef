from sheet.storage import saving
from sheet.storage.disk import write_atomically
from sheet.storage.sheet_files import load_sheet
from sheet.storage.sheet_format import encode_sheet
from tests.playing import make, play, status_of


def test_a_save_that_another_machine_replaces_at_once_is_merged_back(open_sheet, monkeypatch):
    player = open_sheet(sheet := make("cofd"))
    file, theirs = player.window.workspace.open_sheet.path, [play(sheet, "damage bashing=1")]

    def write_and_be_replaced(path, content):
        write_atomically(path, content)
        if theirs:
            write_atomically(path, encode_sheet(theirs.pop()))

    monkeypatch.setattr(saving, "write_atomically", write_and_be_replaced)
    player.type("l")
    player.wait_until(lambda: status_of(load_sheet(file))["track"] == "X/____")
    assert player.status["track"] == "X/____"
