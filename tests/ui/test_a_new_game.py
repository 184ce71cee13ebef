from sheet.registry import GAMES, Listing
from tests.pdfs import pages_in


def test_one_listing_makes_a_game_that_plays_saves_undoes_and_prints(start, printer, monkeypatch):
    listing = Listing("Tiny", "Three hearts", "tests.games.tiny_game:GAME", "tests.games.tiny_game:TinyPanel", "tiny")
    monkeypatch.setitem(GAMES, "tiny", listing)
    player = start()
    player.click("Tiny")
    player.type("Pip\n")
    player.click_box(1)
    player.type("2b")
    assert "A heart comes back" in player.reads()
    player.click("1 hour")
    assert player.status["lost"] == 2
    player.window.close()

    player = start()
    player.press("Ctrl+Z")
    assert player.status["lost"] == 3
    player.press("Ctrl+P")
    player.click("Print…")
    assert "Hearts" in pages_in(printer)[0]
