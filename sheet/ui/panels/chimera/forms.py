"""What both games list under the health card's More."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from sheet.engine.base.values import LARGEST_HIT
from sheet.engine.rules.play import Action
from sheet.games.chimera.fatigue import Fatigue
from sheet.games.chimera.health import Damage, RemoveRadiation
from sheet.ui.editors.action_popover import ActionPopover
from sheet.ui.editors.health_card import Form
from sheet.ui.editors.hit_form import ask_for_hit
from sheet.ui.panels.chimera.rests import Medicine, MedicineResult, ask_for_rest
from sheet.ui.widgets.buttons import Segments
from sheet.ui.widgets.fields import Stepper
from sheet.workspace.controls import Controls


def ask_for_radiation(controls: Controls[Any], anchor: QWidget) -> None:
    takes = Segments([("Take", True), ("Remove", False)])
    points = Stepper(1, LARGEST_HIT, controls.typed.take(), "Points")

    def change() -> Action[Any]:
        return Damage(points.value(), radiation=True) if takes.value() else RemoveRadiation(points.value())

    ActionPopover(controls, anchor, "Radiation", "Do it", change).ask(("Points", points), ("", takes))


def ask_for_fatigue(controls: Controls[Any], anchor: QWidget) -> None:
    change = Segments([("Add a level", 1), ("Remove a level", -1)])
    ActionPopover(controls, anchor, "Fatigue", "Do it", lambda: Fatigue(change.value())).ask(("", change))


def health_forms(medicine: Medicine = MedicineResult) -> list[Form]:
    return [
        ("Rest, or treat a wound…", partial(ask_for_rest, medicine=medicine)),
        ("A hit, with its cause or piercing…", ask_for_hit),
        ("Radiation…", ask_for_radiation),
        ("Fatigue…", ask_for_fatigue),
    ]
