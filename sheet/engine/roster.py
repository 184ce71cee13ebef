"""A character as one line of a roster."""

from typing import Any

from msgspec import Struct

from sheet.engine.clock import dies_in, first_crisis
from sheet.engine.display import Glance, marks_of
from sheet.engine.sheet import Sheet
from sheet.engine.summary import due_titles
from sheet.engine.words import brief_duration


class RosterLine(Struct, frozen=True):
    name: str
    marks: str
    glance: Glance
    conditions: str
    due: str
    crisis: str

    @property
    def health(self) -> str:
        return self.glance.reading or self.marks


def roster_line(sheet: Sheet[Any]) -> RosterLine:
    game, character = sheet.game, sheet.character
    glance, crisis = game.glance(character), ""
    if (death := dies_in(game, character)) is not None and glance.tone == "crisis":
        crisis = f"Dies in {brief_duration(death)}"
    elif coming := first_crisis(game, character):
        crisis = f"In {brief_duration(coming[0])}: {coming[1].headline}"
    conditions = ", ".join(shown.name for shown in game.conditions(character))
    due = ", ".join(dict.fromkeys(due_titles(game, character)))
    return RosterLine(character.name, marks_of(game.track.boxes(character)), glance, conditions, due, crisis)
