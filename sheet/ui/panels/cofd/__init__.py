"""The Chronicles of Darkness sheet."""

from sheet.games.cofd.character import Person
from sheet.ui.controls import Controls
from sheet.ui.panels.cofd.health import HealthCard
from sheet.ui.panels.panel import Panel
from sheet.ui.widgets.condition_card import ConditionCard


class PersonPanel(Panel[Person]):
    def __init__(self, controls: Controls[Person]) -> None:
        super().__init__(controls)
        self.lay_out(HealthCard(controls, self.track), (ConditionCard(controls), 1))
