"""The one way that a character changes. A preview is the same call with its result thrown away."""

from collections.abc import Mapping
from typing import Any, Generic

from msgspec import Struct

from sheet.engine.action import Action
from sheet.engine.actions import SHARED_ACTIONS
from sheet.engine.actions.traits import settable, write_trait
from sheet.engine.character import C
from sheet.engine.fields import checked
from sheet.engine.game import Game
from sheet.engine.play import Event, Play
from sheet.engine.refusal import Refusal


class Outcome(Struct, Generic[C], frozen=True):
    character: C
    events: tuple[Event, ...]


def apply(game: Game[C], character: C, *actions: Action[Any]) -> Outcome[C]:
    """Pure: all of the actions, or a `Refusal`."""
    play = Play(game, character)
    for action in actions:
        if type(action) not in game.actions + SHARED_ACTIONS:
            raise Refusal(f"{game.title} has no such “{action.command()}”.")
        checked(action).run(play)
        play.settle()
    game.refuse_impossible(checked(play.character))
    return Outcome(play.character, tuple(play.events))


def new_character(game: Game[C], traits: Mapping[str, object]) -> C:
    play = Play(game, game.character_type())
    for key, value in traits.items():
        write_trait(play, settable(game, key), value)
    character = game.refresh(play.character)
    game.refuse_impossible(checked(character))
    return character


def status(game: Game[C], character: C) -> dict[str, object]:
    return {
        "name": character.name,
        "game": game.id,
        "clock": character.clock,
        "session": character.session,
        **game.status(game, character),
        "conditions": [shown.id for shown in game.conditions(character)],
        "due": [due.action for due in character.due],
        "counters": {counter.name: counter.value for counter in character.counters},
    }
