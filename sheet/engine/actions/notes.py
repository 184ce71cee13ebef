"""Writing in the journal."""

from typing import Any

from sheet.engine.action import Action
from sheet.engine.play import Play
from sheet.engine.values import Line, Name


class Note(Action[Any], frozen=True, tag="note"):
    """For what changes nothing on the sheet, such as a roll."""

    text: Name
    why: Line = ""

    def run(self, play: Play[Any]) -> None:
        play.tell(self.text, self.why)
