"""A hit with more to it than a key can say."""

from typing import Any

from msgspec import inspect as types
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from sheet.engine.base.fields import fields_of, shape_of
from sheet.engine.rules.play import Action
from sheet.ui.editors.action_popover import ActionPopover
from sheet.ui.widgets.buttons import Segments
from sheet.ui.widgets.fields import Stepper
from sheet.ui.widgets.text_fields import line_field
from sheet.workspace.controls import Controls


def ask_for_hit(controls: Controls[Any], anchor: QWidget) -> None:
    """Any of the game's hits, with its cause."""
    takes_a_cause = [hit for hit in controls.game.hits if "cause" in hit.action(1).__struct_fields__]
    kind, amount = Segments([(hit.label, hit) for hit in takes_a_cause]), Stepper(1, 9999, controls.typed.take())
    cause = line_field("Such as a fall from the roof")
    piercing = fields_of(type(takes_a_cause[0].action(1))).get("piercing")
    shape = shape_of(piercing.type)[0] if piercing else None
    pierces = Stepper(0, shape.le or 99) if isinstance(shape, types.IntType) else None

    def hit() -> Action[Any]:
        action = controls.hit(kind.value(), amount.value())
        more = {"piercing": pierces.value()} if pierces and "piercing" in action.__struct_fields__ else {}
        return replace(action, **{"cause": cause.text().strip(), **more})

    rows: list[tuple[str, QWidget]] = [("Amount", amount), ("Cause", cause)]
    rows += [("Piercing", pierces)] if pierces else []
    rows += [("Kind", kind)] if len(takes_a_cause) > 1 else []
    ActionPopover(controls, anchor, "A hit", "Take it", hit, width=400).ask(*rows)
