"""What goes on a character's page, given what the user asked for. Imports no Qt."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from sheet.engine import page
from sheet.engine.apply import new_character
from sheet.engine.sheet import Sheet
from sheet.engine.words import clock_time, dotted

Fill = Literal["filled", "unhurt", "blank"]


class Content(Struct, frozen=True):
    name: str  # empty on a blank sheet
    subtitle: str
    footer: str
    portrait: bytes | None
    bands: list[page.Band]


def _emptied(block: page.Block) -> page.Block:
    match block:
        case page.Boxes():
            return replace(block, boxes=[replace(box, mark="_") for box in block.boxes])
        case page.Facts():
            return replace(block, rows=[(label, "") for label, _ in block.rows])
        case page.Ratings():
            return replace(block, rows=[replace(rating, value=0, note="") for rating in block.rows])
    return block


def _blank_band(band: page.Band) -> page.Band:
    columns = [[page.Section(part.title, [*map(_emptied, part.blocks)]) for part in column] for column in band.columns]
    return replace(band, columns=columns)


def content_of(sheet: Sheet[Any], fill: Fill = "filled", private: bool = False) -> Content:
    game, character = sheet.game, sheet.character
    if fill == "blank":
        bands = [_blank_band(band) for band in game.page(new_character(game, {}), True)]
        return Content("", game.title, game.title, None, bands)
    if fill == "unhurt":
        character = replace(game.refresh(character), due=())
    if not private:
        character = replace(character, private_notes="")
    subtitle = dotted(game.title, character.concept, character.player and f"Played by {character.player}")
    footer = dotted(character.name, f"Session {character.session}", clock_time(character.clock))
    return Content(character.name, subtitle, footer, sheet.portrait, list(game.page(character, False)))
