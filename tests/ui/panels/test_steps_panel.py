import pytest
from PySide6.QtWidgets import QScrollArea

from tests.playing import make
from tests.ui.person import RIGHT


@pytest.fixture
def player(open_sheet):
    return open_sheet(make("steps", "endurance=5 unconscious_at=30"))


def harm(player):
    return tuple(player.status[key] for key in ("damage", "wounds", "major_wounds", "penalty"))


def test_a_fight_a_collapse_and_a_recovery(player):
    track = player.page.panel.track
    place = track.mapTo(player.window, track.box_centre(20))
    player.type("11d")
    assert harm(player) == (11, 1, 0, -1)
    player.type("22d")
    assert (harm(player), player.status["conditions"]) == ((33, 1, 1, -6), ["unconscious"])
    assert track.mapTo(player.window, track.box_centre(20)) == place
    player.click_row("Conditions", "Unconscious", on_button=True)
    assert (player.status["damage"], player.status["active_used"]) == (30, True)
    assert "Wakes in 1 hour" in player.reads()
    player.click("By spell")
    assert (player.status["damage"], player.status["conditions"]) == (27, [])
    player.fill("Healer's rank", "2\n")
    player.click("Spell bonus…")
    player.fill("Points", "4\n")
    player.click("Sleep 4 hours")
    assert player.status["damage"] == 18
    assert "3 days for the damage and then 8 days for the wounds" in player.reads()
    player.click("Until whole")
    assert (harm(player), player.status["due"]) == ((0, 0, 0, 0), ["lose-attribute"])
    player.choose("Lower", "Endurance 5 to 4")
    assert (player.status["wound_threshold"], player.status["due"]) == (8, [])


def test_a_surgeon_saves_the_step(player):
    player.type("21d21h")
    player.click("A surgeon operates")
    player.click("A day in bed")
    assert "Surgery is done" in player.reads()
    player.click_box(6, track="Days convalesced")
    player.click("A day in bed")
    assert (harm(player), player.status["due"]) == ((0, 0, 0, 0), [])


def test_a_click_is_one_hit_and_a_right_click_a_correction(player):
    player.hover(12)
    assert "A wound." in player.reads()
    player.click_box(12)
    player.click_box(15)
    assert harm(player) == (15, 1, 0, -1)
    player.click_box(4, RIGHT)
    player.click_box(1, track="Wounds")
    player.click_box(1, track="Major wounds")
    assert harm(player) == (3, 0, 1, -5)


def test_a_period_shows_as_used_and_its_box_frees_it(player):
    player.check_models()
    player.type("9d")
    player.click("Rest 1 hour")
    assert player.reads().split("\n").count("used") == 1
    player.click_box(1, track="Active period")
    player.click("Rest 1 hour")
    assert player.status["damage"] == 0


def test_the_traits_are_set_from_the_first_tab(player):
    for name, value in (("Endurance", 3), ("Durability", 9), ("Unconsciousness mark", 120)):
        player.fill(name, f"{value}\n")
    assert "hit over 9" in player.reads()
    assert "2 points a box" in player.reads()


def test_the_roller_applies_the_penalty_and_takes_real_dice(player):
    player.type("11d")
    player.fill("What to roll", "Any step")
    player.fill("Step to roll", 12)
    assert "Step 11: d10+d8" in player.reads()
    player.fill("Result", "17\n")
    assert player.sheet.journal[-1].headline == "Rolled 17 on step 12"
    assert player.sheet.journal[-1].why == "Step 12, −1 for 1 wound: d10+d8."


def test_a_poor_result_is_offered_only_with_a_major_wound(player):
    assert "Poor result" not in player.reads()
    player.type("21d")
    player.fill("Damage", "3\n")
    assert harm(player) == (24, 0, 1, -5)


def test_a_skill_is_added_rolled_and_removed(player):
    player.type("11d")
    player.open_tab("Attributes and skills")
    player.click("Add a skill")
    player.fill("Name", "<b>Bow</b> & arrow")
    player.fill("Step", "9\n")
    player.click("Roll <b>Bow</b> & arrow")
    assert "Step 8: 2d6" in player.reads()
    player.type("\n")
    assert player.sheet.journal[-1].headline.endswith("on <b>Bow</b> & arrow")
    player.choose("Remove", "<b>Bow</b> & arrow")
    assert player.status["skills"] == {}


def test_a_narrow_window_needs_no_sideways_scrolling(player):
    player.type("21d11d")
    player.window.resize(player.window.width() - player.page.width() + 580, 720)
    for tab in ("Health", "Attributes and skills"):
        player.open_tab(tab)
        assert [area.horizontalScrollBar().maximum() for area in player.visible(QScrollArea, player.page)] == [0]
