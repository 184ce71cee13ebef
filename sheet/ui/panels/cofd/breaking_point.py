"""Rolling a breaking point, whether it is due or the story calls for one."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from sheet.engine.base.values import total
from sheet.engine.base.words import as_sum
from sheet.engine.model.character import Due
from sheet.engine.rules.play import Action
from sheet.games.cofd.character import Person
from sheet.games.cofd.dice import roll_pool
from sheet.games.cofd.pools import breaking_point_sources, dice_words
from sheet.games.cofd.prompts import breaking_point_outcomes
from sheet.games.cofd.trauma import RESULT_NAMES, BreakingPoint, PhantomRoll, result_of
from sheet.ui.editors.action_popover import ActionPopover
from sheet.ui.widgets.buttons import Button
from sheet.ui.widgets.dice_tray import DiceTray
from sheet.ui.widgets.fields import ChoiceField, Stepper
from sheet.ui.widgets.labels import small
from sheet.ui.widgets.layouts import row
from sheet.ui.widgets.text_fields import line_field
from sheet.workspace.controls import Controls


def ask_for_breaking_point(controls: Controls[Person], anchor: QWidget, due: Due | None = None) -> None:
    phantom = bool(due and due.action == "phantom-roll")
    penalties_only = bool(due and due.subject == "stress")
    reason, modifier = line_field("Optional"), Stepper(-10, 0 if penalties_only else 10, name="Modifier")
    result = ChoiceField([(name, result) for result, name in RESULT_NAMES.items()])
    outcome: ChoiceField[Any] = ChoiceField([])
    pool = small(wrap=True)

    def answer() -> Action[Any]:
        if phantom:
            return PhantomRoll(result.value())
        chosen: BreakingPoint = outcome.value()
        return replace(chosen, reason=reason.text().strip())

    popover = ActionPopover(
        controls, anchor, "Phantom injury" if phantom else "A breaking point", "Enter", answer, width=400
    )
    tray = DiceTray(popover)

    def dice() -> int:
        sources = [*breaking_point_sources(controls.character), ("Modifier", modifier.value())]
        pool.say(f"{as_sum(sources)}: {dice_words(total(sources))}")
        return total(sources)

    def roll() -> None:
        tray.show_roll((rolled := roll_pool(controls.random, dice())).rolled)
        result.set_value(result_of(rolled.successes, rolled.dramatic))
        popover.show_preview()

    def offer_outcomes() -> None:
        outcome.set_choices([(choice.label, choice.action) for choice in breaking_point_outcomes(result.value(), due)])

    result.currentIndexChanged.connect(offer_outcomes)
    result.set_value("success")
    modifier.changed.connect(dice)
    dice()
    if not due:
        popover.add("What happened", reason)
    popover.add("Modifier", row(modifier, None, Button("Roll for me", roll)))
    popover.add("", pool)
    popover.add("", tray)
    popover.add("Result", result)
    if not phantom:
        popover.add("It brings", outcome)
    popover.ask()
