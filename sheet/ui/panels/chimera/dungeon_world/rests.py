"""The form for a rest: its kind, a debility to end, and the Medicine total that may treat the wound."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from sheet.engine.base.dice import roll_total
from sheet.engine.base.fields import read_value
from sheet.engine.rules.play import Action
from sheet.games.chimera.dungeon_world.character import DungeonWorldCharacter
from sheet.games.chimera.dungeon_world.debilities import debilities_of, debility_name
from sheet.games.chimera.dungeon_world.kit import UseKit, kit_uses
from sheet.games.chimera.dungeon_world.rests import DAYS_A_DEBILITY, Rest, RestKind
from sheet.games.chimera.dungeon_world.rolls import TWO_D6, result_of
from sheet.games.chimera.rests import LONGEST_RECOVERY
from sheet.games.chimera.wounds import TREATED_IN
from sheet.ui.editors.action_popover import ActionPopover
from sheet.ui.widgets.buttons import Button, Segments
from sheet.ui.widgets.fields import ChoiceField, Stepper
from sheet.ui.widgets.labels import small
from sheet.ui.widgets.layouts import row
from sheet.ui.widgets.popover import Popover
from sheet.ui.widgets.text_fields import line_field
from sheet.workspace.controls import Controls


class _Medicine:
    def __init__(self, controls: Controls[DungeonWorldCharacter], popover: Popover) -> None:
        self.total = line_field("The total, or empty for no roll", most=4)
        self._kit = QCheckBox("Spend a use of the medical kit")
        hero, added, dice = controls.character, Stepper(-9, 9, 0, "Healer's modifier"), small()

        def roll() -> None:
            rolled = roll_total(controls.random, TWO_D6, added.value())
            self.total.setText(str(rolled.result))
            dice.say(rolled.shown)
            popover.show_preview()

        popover.add("Medicine", self.total)
        popover.add("Or 2d6 +", row(added, Button("Roll for me", roll), (dice, 1)))
        if kit_uses(hero):
            popover.add("", self._kit)
        when = "camp" if hero.wound == "moderate" else TREATED_IN[hero.wound]
        popover.add("", small(f"10+ on Medicine treats the {hero.wound} wound in {when}.", wrap=True))

    def actions(self, rest: Rest) -> Sequence[Action[Any]]:
        total = read_value("The Medicine total", self.total.text(), int | None)
        rested = replace(rest, medicine=None if total is None else result_of(total))
        return [rested, UseKit()] if self._kit.isChecked() else [rested]


def ask_for_rest(controls: Controls[DungeonWorldCharacter], anchor: QWidget, kind: RestKind = "camp") -> None:
    hero, debilities = controls.character, debilities_of(controls.character)
    kinds: list[tuple[str, RestKind]] = [("Camp", "camp"), ("Recover", "recovery")]
    if not hero.book_harm:
        kinds[:0] = [("Short", "short"), ("Extended", "extended")]
    length = Segments(kinds)
    length.set_value(kind)
    is_long = debilities or hero.wound == "severe"
    days = Stepper(1, LONGEST_RECOVERY, max(hero.fatigue, DAYS_A_DEBILITY if is_long else 1), "Days")
    first = ChoiceField([(debility_name(each), each) for each in debilities])
    healer = QCheckBox("In a healer's care")

    def rest() -> Sequence[Action[Any]]:
        made = Rest(length.value())
        for field in (days, first, healer):
            field.setEnabled(made.kind == "recovery")
        if made.kind == "recovery":
            ended = first.value() if len(debilities) > 1 else ""
            made = replace(made, days=days.value(), healer=healer.isChecked(), debility=ended)
        return medicine.actions(made) if medicine else [made]

    popover = ActionPopover(controls, anchor, "Rest", "Rest", rest, width=440)
    popover.add("Rest", length)
    popover.add("Days", row(days, *([healer] if debilities else []), None))
    if len(debilities) > 1:
        popover.add("Ends first", first)
    medicine = _Medicine(controls, popover) if hero.tier else None
    popover.ask()
    if medicine:
        medicine.total.setFocus()
