"""The fields in which a user writes a condition."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from sheet.engine.base.fields import checked
from sheet.engine.game import Game
from sheet.engine.model.character import ConditionDefinition
from sheet.ui.widgets.fields import ChoiceField, Stepper
from sheet.ui.widgets.labels import Label
from sheet.ui.widgets.layouts import holding, row
from sheet.ui.widgets.text_fields import line_field, name_in


class ConditionFields:
    def __init__(self, game: Game[Any], start: ConditionDefinition) -> None:
        self._game, self._start = game, start
        self._name = line_field("What it is called", start.name, most=120)
        self.effect = line_field("What it does", start.effect)
        self._penalty = Stepper(-20, 20, start.penalty, "Modifier")
        self._applies_to = line_field("all rolls", start.applies_to)
        kinds = dict.fromkeys([start.kind, *(entry.kind for entry in game.catalogue.shelf(ConditionDefinition))])
        self._kind = ChoiceField([(kind, kind) for kind in kinds])
        penalty = holding(row(self._penalty, Label("to", "muted"), (self._applies_to, 1)))
        self.rows: list[tuple[str, QWidget]] = [("Name", self._name), ("Effect", self.effect), ("Modifier", penalty)]
        if len(kinds) > 1:
            self.rows.append(("Kind", self._kind))
        for field in (self.effect, self._applies_to):
            field.setCursorPosition(0)

    def definition(self) -> ConditionDefinition:
        name, applies_to = name_in(self._name), self._applies_to.text().strip()
        # One that takes the place of the game's own keeps what the form cannot show, such as that it bleeds.
        usual = None if self._start.tags else self._game.catalogue.get(ConditionDefinition, name)
        return checked(
            replace(
                (usual or self._start).renamed(name),
                kind=self._kind.value(),
                effect=self.effect.text().strip(),
                penalty=self._penalty.value(),
                applies_to="" if applies_to.casefold() in ("all", "all rolls") else applies_to,
            )
        )
