"""Each game's sample character."""

from typing import Any

import msgspec

from sheet.engine.commands import parse_action
from sheet.engine.game import Game
from sheet.engine.sheet import Sheet
from sheet.packaged import resource


class _Sample(msgspec.Struct):
    traits: dict[str, Any]
    actions: list[str]


def sample_sheet(game: Game[Any]) -> Sheet[Any]:
    sample = msgspec.toml.decode(resource(f"games/{game.id}/sample.toml").read_bytes(), type=_Sample)
    sheet = Sheet.new(game, **sample.traits)
    for action in sample.actions:
        sheet = sheet.do(parse_action(game, action))
    return sheet
