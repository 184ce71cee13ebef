import pytest

from tests.playing import make
from tests.ui.person import RIGHT


@pytest.fixture
def player(open_sheet):
    player = open_sheet(make("chimera", "might=2 endurance=2"))
    player.check_models()
    return player


def vitals(player):
    return player.status["health"], player.status["wound"]


def test_a_fight_a_collapse_and_a_recovery(player):
    player.type("7d")
    player.click("Shaky")
    assert "Disadvantage on Agility rolls. Shaky" in player.reads()
    player.type("9d")
    player.click("Scarred")
    player.click("Short rest")
    assert "cannot rest" in player.notice
    player.click("Partial")
    player.type("t")
    player.click("Take a severe wound")
    player.click("Exsanguinating")
    player.type("t")
    player.click("Partial")
    player.type("t")
    assert (*vitals(player), player.status["fatigue"]) == (1, "severe", 1)
    player.click_row("Conditions", "Exsanguinating", on_button=True)
    player.click("Recovery…")
    player.click("Success")
    player.click("Rest")
    assert (*vitals(player), player.status["conditions"]) == (1, "none", ["scarred"])
    player.click("Extended rest")
    assert vitals(player) == (13, "none")


def test_a_click_is_damage_and_a_right_click_takes_it_back(player):
    player.click_box(7)
    assert (*vitals(player), player.status["due"]) == (6, "light", ["wound-condition"])
    player.click_box(5, RIGHT)
    assert (*vitals(player), player.status["due"]) == (9, "none", [])


def test_a_wound_can_give_any_condition(player):
    player.type("7d")
    player.click("Another…")
    player.fill("Condition", "Frightened")
    player.click("Take it")
    player.click("Light")
    assert (player.status["conditions"], player.status["wound"]) == ([], "none")
    assert "Frightened ends with the wound." in player.reads()


def test_fatigue_and_radiation(player):
    player.click_box(2, track="Fatigue")
    assert "slowed" in player.status["conditions"]
    player.type("3r")
    player.click("Remove radiation")
    player.fill("Points", "2\n")
    assert (player.status["health"], player.status["max_health"]) == (10, 12)


@pytest.mark.parametrize(("game", "traits"), [("chimera", "base_health=14"), ("dungeon-world", "max_hp=30")])
def test_the_boxes_stay_put_and_the_panel_can_be_narrow(open_sheet, game, traits):
    player = open_sheet(make(game, traits))
    track = player.page.panel.track
    place = track.mapTo(player.window, track.box_centre(12))
    for keys in ("2r", "7d", "99d"):
        player.type(keys)
        assert track.mapTo(player.window, track.box_centre(12)) == place
    assert player.page.panel.minimumSizeHint().width() <= 525
