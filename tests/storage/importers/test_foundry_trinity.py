import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheet.games.trinity import GAME
from sheet.storage.importers.draft import Draft
from sheet.storage.importers.foundry_trinity import convert, recognizes
from sheet.storage.importers.source import Source


def actor(hp=None, details=None, **rest):
    system = {
        "attributes": {"hp": hp or {"value": "-4", "max": 30}, "temphp": {"value": None}},
        "details": {"level": 3, "class": "Cleric", "surges": {"value": 9, "max": 8}, **(details or {})},
        "abilities": {"con": {"value": 14}, "dex": {"value": 16}},
        "skills": {"end": {"training": 5}},
    }
    return {"name": "Wren", "type": "Player Character", "system": system, **rest}


def imported(contents, **answers):
    draft = Draft(GAME, answers)
    convert(Source(contents), draft)
    return draft


def test_a_dying_cleric():
    items = [{"type": "consumable", "name": "Torch", "system": {"quantity": 3}}, {"type": "power", "name": "Smite"}]
    effects = [{"statuses": ["immobilised"]}, {"statuses": ["prone"], "disabled": True}]
    draft = imported(actor(details={"deathsavefail": 1, "deathsaves": 3}, items=items, effects=effects))
    hero = draft.character
    assert (hero.name, hero.concept, hero.gear) == ("Wren", "Level 3 Cleric", "Torch × 3")
    assert (hero.hp, hero.max_hp, hero.surges, hero.death_failures, hero.dying) == (-4, 30, 8, 1, True)
    assert (hero.endurance, hero.fortitude, hero.initiative) == (8, 13, 4)
    assert [condition.id for condition in hero.conditions] == ["immobilized"]
    assert "the file has 9, above the maximum" in " ".join(draft.guessed)
    assert "1 power" in " ".join(draft.left)


def test_a_stale_maximum_is_totaled_from_the_class():
    changes = [
        {"key": "system.attributes.hp.starting", "mode": 5, "value": "12"},
        {"key": "system.attributes.hp.perlevel", "type": "override", "value": 5},
        {"key": "system.attributes.hp.untyped", "mode": 2, "value": "@tier * 5"},
        {"key": "system.details.surges.max", "mode": 2, "value": "7+@conMod"},
    ]
    items = [{"type": "feature", "effects": [{"transfer": True, "changes": changes}]}]
    stale = actor({"value": 20, "max": 10, "autototal": True}, {"surges": {"value": 4, "max": 0}}, items=items)
    hero = imported(stale).character
    assert (hero.hp, hero.max_hp, hero.surges, hero.max_surges) == (20, 41, 4, 9)


def test_an_older_monster_without_a_maximum_is_asked_about():
    old = {"type": "NPC", "data": {"attributes": {"hp": {"value": 12}}, "details": {"surges": {"max": 1}}}}
    assert recognizes(Source(old))
    assert [(question.trait, question.guess) for question in imported(old).questions] == [("max_hp", 12)]
    hero = imported(old, max_hp="50").character
    assert (hero.npc, hero.hp, hero.max_hp) == (True, 12, 50)


@pytest.mark.parametrize(
    "other",
    [[], {"system": {"attributes": {"hp": {"value": 3}, "ac": {"value": 1}}}}, {"system": {"health": {"max": 7}}}],
)
def test_other_games_are_not_recognized(other):
    assert not recognizes(Source(other))


ODD = st.sampled_from([None, "", "x", -5, 0, 1e300, 10**12, "nan", True, [], [1], {"value": []}, {"max": "7"}])


@given(value=ODD, maximum=ODD, surges=ODD, level=ODD, failures=ODD, items=ODD, effects=ODD)
def test_odd_contents_still_give_a_character(value, maximum, surges, level, failures, items, effects):
    details = {"surges": surges, "level": level, "deathsavefail": failures}
    hero = imported(actor({"value": value, "max": maximum}, details, items=items, effects=effects)).character
    assert hero.name == "Wren"
    assert hero.hp <= hero.max_hp
