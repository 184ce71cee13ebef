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
    crisis_in: int  # seconds; 0 if none is coming

    @property
    def health(self) -> str:
        return self.glance.reading or self.marks

    @property
    def standing(self) -> str:
        """The state and the conditions, saying nothing twice."""
        is_listed = self.glance.state.casefold() in self.conditions.casefold()
        return ", ".join(filter(None, ("" if is_listed else self.glance.state, self.conditions)))


def roster_line(sheet: Sheet[Any]) -> RosterLine:
    game, character = sheet.game, sheet.character
    glance, crisis, seconds = game.glance(character), "", 0
    if (death := dies_in(game, character)) is not None and glance.tone == "crisis":
        crisis, seconds = f"Dies in {brief_duration(death)}", death
    elif coming := first_crisis(game, character):
        crisis, seconds = f"In {brief_duration(coming[0])}: {coming[1].headline}", coming[0]
    conditions = ", ".join(shown.name for shown in game.conditions(character))
    due = ", ".join(dict.fromkeys(due_titles(game, character)))
    return RosterLine(character.name, marks_of(game.track.boxes(character)), glance, conditions, due, crisis, seconds)
