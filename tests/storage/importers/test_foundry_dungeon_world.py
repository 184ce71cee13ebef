import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheet.registry import game_named
from sheet.storage.importers.draft import Draft
from sheet.storage.importers.foundry_dungeon_world import convert, recognizes
from sheet.storage.importers.source import Source

RANGER = {
    "name": "Wren",
    "type": "character",
    "system": {
        "attributes": {"hp": {"value": "9", "max": 20}, "ac": {"value": 1}},
        "abilities": {"str": {"value": 9, "debility": True}, "dex": {"value": 16, "debility": False}},
        "details": {"class": "Ranger", "biography": "<p>Raised by <b>owls</b>.</p>"},
    },
    "items": [
        {"name": "Medical Kit", "type": "equipment", "system": {"uses": 3}},
        {"name": "Torch", "type": "equipment", "system": {"quantity": 2}},
        {"name": "Hunt", "type": "move"},
    ],
}


def monster(hp):
    return {"name": "Mud Crab", "type": "npc", "data": {"attributes": {"hp": hp, "ac": {"value": None}}}}


def imported(actor, **answers):
    draft = Draft(game_named("dungeon-world"), answers)
    assert recognizes(Source(actor))
    convert(Source(actor), draft)
    return draft


def test_a_character_comes_with_a_report():
    draft = imported(RANGER)
    hero = draft.character
    assert (hero.name, hero.concept, hero.health, hero.max_health, hero.wound) == ("Wren", "Ranger", 9, 20, "light")
    assert (hero.dexterity, hero.has("debility-weak"), hero.debilities) == (16, True, True)
    assert (hero.kit_uses, hero.gear, hero.notes) == (3, "Torch × 2", "Raised by owls.")
    assert "light" in draft.guessed[0]
    assert "This sheet has no place for 1 move." in draft.left


@pytest.mark.parametrize(("value", "health", "dead"), [(6, 6, False), (9, 6, False), ("", 6, False), (-2, 0, True)])
def test_a_monster_in_the_older_form(value, health, dead):
    crab = imported(monster({"value": value, "max": 6})).character
    assert (crab.npc, crab.health, crab.dead) == (True, health, dead)


def test_a_missing_maximum_is_asked_for():
    actor = monster({"value": 7, "max": None})
    assert [(question.trait, question.guess) for question in imported(actor).questions] == [("max_hp", 7)]
    assert imported(actor, max_hp="12").character.max_health == 12


@pytest.mark.parametrize(
    "system",
    [
        {"attributes": {"hp": {"value": 8, "max": 8}, "ac": {"value": 15}}, "abilities": {"str": {"value": 10}}},
        {"attributes": {"hp": {"value": 8, "max": 8}}, "details": {"surges": {"value": 6}}},
        {"hp": {"value": 4, "max": 4}},
        [],
    ],
)
def test_other_games_are_not_taken_for_it(system):
    assert not recognizes(Source({"name": "Someone", "system": system}))


ODD = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just([1]) | st.just({"value": {}})


@given(ODD, ODD, ODD, ODD)
def test_odd_contents_give_a_playable_character(a, b, c, d):
    attributes = {"hp": {"value": a, "max": b}, "ac": {"value": c}, "coin": d}
    system = {"attributes": attributes, "abilities": {"con": {"value": d, "debility": a}}, "details": {"class": c}}
    items = [a, {"type": "equipment", "name": b, "system": {"uses": c, "quantity": d}}]
    hero = imported({"name": d, "system": system, "items": items}).character
    assert 0 <= hero.health <= hero.max_health
