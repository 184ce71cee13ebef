from random import Random

import pytest
from PySide6.QtWidgets import QFrame, QLineEdit

from tests.playing import make


@pytest.fixture
def player(open_sheet):
    player = open_sheet(make("dungeon-world", "max_hp=19 bonus=5 str=16 debilities=true"))
    player.check_models()
    return player


def test_a_fight_last_breath_and_a_recovery(player):
    player.click("New kit")
    player.type("12d")
    player.click("Confused", within=player.find(QFrame, "Due: Light wound"))
    assert "−1 to WIS" in player.reads()
    player.type("12d")
    player.fill("Total", "5\n")
    player.choose("Lose 1 from a score", "Strength")
    assert (player.status["health"], player.sheet.character.strength) == (1, 15)
    for total, wound in ((9, "moderate"), (10, "none")):
        player.click("Extended rest")
        player.click("Spend a use of the medical kit")
        player.fill("Medicine", f"{total}\n")
        assert player.status["wound"] == wound
    player.click("Short rest")
    assert (player.status["health"], player.status["kit_uses"]) == (13, 3)
    assert player.status["conditions"] == ["permanent-loss"]


def test_the_roller_only_fills_in_the_total(player):
    player.type("24d")
    player.page.controls.random = Random(1)
    player.click("Roll for me")
    assert (player.find(QLineEdit, "Total").text(), player.status["health"]) == ("7", 0)
    player.click("Enter")
    assert (player.status["health"], player.status["wound"]) == (1, "severe")


def test_a_loss_in_the_players_own_words(player):
    player.type("24d")
    player.fill("Total", "2\n")
    player.click("Another loss…")
    player.fill("What is lost", "Their shadow\n")
    assert "Their shadow. Back at 1 HP." in player.reads()


def test_a_medicine_total_that_is_no_number_is_refused(player):
    player.type("12d")
    player.click("Short rest")
    player.fill("Medicine", "ten\n")
    assert "must be a whole number" in player.reads()
    assert player.status["clock"] == 0


def test_a_debility_is_a_tick(player):
    player.click("Weak")
    assert player.status["rolls"] == {"STR": -1}
    player.click("Weak")
    assert player.status["conditions"] == []
