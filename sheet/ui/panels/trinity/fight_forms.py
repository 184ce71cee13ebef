"""The small forms of a fight: effects that a save ends, and a surge that is not simply spent."""

from PySide6.QtWidgets import QCheckBox, QWidget

from sheet.engine.base.values import LARGEST_HIT
from sheet.engine.model.character import ConditionDefinition
from sheet.games.trinity.character import Adventurer
from sheet.games.trinity.hit_points import SpendSurge
from sheet.games.trinity.lingering import Ongoing, SaveEnds
from sheet.ui.editors.action_popover import ActionPopover
from sheet.ui.widgets.fields import ChoiceField, Stepper
from sheet.ui.widgets.text_fields import line_field
from sheet.workspace.controls import Controls


def ask_for_ongoing(controls: Controls[Adventurer], anchor: QWidget) -> None:
    amount = Stepper(1, LARGEST_HIT, controls.typed.take() if controls.typed.digits else 5)
    kind = line_field("Such as fire", most=40)
    popover = ActionPopover(controls, anchor, "Ongoing damage", "Add", lambda: Ongoing(amount.value(), kind.text()))
    popover.ask(("Amount", amount), ("Type", kind))


def ask_for_save_ends(controls: Controls[Adventurer], anchor: QWidget) -> None:
    """Those with tags have an end of their own."""
    known = controls.catalogue().shelf(ConditionDefinition)
    which = ChoiceField([(each.name, each) for each in known if not each.tags])

    def action() -> SaveEnds:
        return SaveEnds(which.value().id, definition=which.value())

    ActionPopover(controls, anchor, "Until a save", "Add", action).ask(("Condition", which))


def ask_about_surge(controls: Controls[Adventurer], anchor: QWidget) -> None:
    bonus, lost = Stepper(0, LARGEST_HIT), QCheckBox("No healing: a ritual or hardship takes it")

    def action() -> SpendSurge:
        return SpendSurge(bonus=bonus.value(), heals=not lost.isChecked())

    lost.toggled.connect(bonus.setDisabled)
    ActionPopover(controls, anchor, "A healing surge", "Spend it", action).ask(("Extra HP", bonus), ("", lost))
