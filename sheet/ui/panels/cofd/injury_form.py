"""Choosing and tailoring a lasting injury."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from sheet.engine.base.refusal import Refusal
from sheet.engine.model.character import Condition, ConditionDefinition
from sheet.engine.rules.actions.conditions import EditCondition, RemoveCondition
from sheet.engine.rules.play import Action
from sheet.games.cofd.character import Person
from sheet.games.cofd.injuries import PLACEHOLDER, TakeInjury, as_lasting, is_lasting, with_tags
from sheet.ui.editors.action_popover import ActionPopover
from sheet.ui.widgets.fields import ChoiceField, Stepper
from sheet.ui.widgets.labels import Label
from sheet.ui.widgets.layouts import holding, row
from sheet.ui.widgets.text_fields import line_field
from sheet.workspace.controls import Controls

# A starting point, and the Tilt that it would replace.
Start = tuple[ConditionDefinition, Condition | None]


def _starting_points(controls: Controls[Person], held: Condition | None) -> list[tuple[str, Start]]:
    if held and held.id != PLACEHOLDER:
        return [(held.definition.name, (held.definition, None))]
    shelf = [entry for entry in controls.catalogue().shelf(ConditionDefinition) if is_lasting(entry)]
    tilts = [tilt for tilt in controls.character.conditions if tilt.definition.kind == "Tilt"]
    return [
        *((entry.name, (entry, None)) for entry in shelf if entry.id != PLACEHOLDER),
        *((f"{tilt.definition.name}, which never mends", (replace(tilt.definition, ends=""), tilt)) for tilt in tilts),
        ("Write your own", (ConditionDefinition(""), None)),
    ]


def _show(field: QLineEdit, text: str) -> None:
    field.setText(text)
    field.setCursorPosition(0)


def ask_for_injury(controls: Controls[Person], anchor: QWidget, held: Condition | None = None) -> None:
    """For a new injury, or to change one that is held or settle a placeholder."""
    start = ChoiceField(_starting_points(controls, held))
    name, effect = line_field("What it is called", most=120), line_field("How it shows in play")
    penalty, applies_to = Stepper(-20, 0, name="Penalty"), line_field("all rolls")
    aids, note = (
        line_field("What could help"),
        line_field("How it happened, or the aid in use", held.note if held else ""),
    )
    chronic = QCheckBox("Chronic: the penalty applies only when it flares up")

    def fill_in() -> None:
        usual = start.value()[0]
        for field, text in (
            (name, usual.name),
            (effect, usual.effect),
            (applies_to, usual.applies_to),
            (aids, usual.ends),
        ):
            _show(field, text)
        penalty.field.setValue(usual.penalty)
        chronic.setChecked("chronic" in usual.tags)

    def definition() -> ConditionDefinition:
        if not name.text().strip():
            raise Refusal("Give it a name.")
        written = {"effect": effect, "applies_to": applies_to, "ends": aids}
        tailored = replace(
            start.value()[0].renamed(name.text().strip()),
            penalty=penalty.value(),
            **{key: field.text().strip() for key, field in written.items()},
        )
        ticked = chronic.isChecked()
        return as_lasting(with_tags(tailored, chronic=ticked, flaring=None if ticked else False))

    def actions() -> list[Action[Any]]:
        made, said, tilt = definition(), note.text().strip(), start.value()[1]
        replaced: list[Action[Any]] = [RemoveCondition(tilt.id, tilt.key, resolved=False)] if tilt else []
        if held:
            made = with_tags(made, set="set" in held.definition.tags)
            return [EditCondition(id=held.id, key=held.key, definition=made, note=said), *replaced]
        return [TakeInjury(made.name, made, note=said), *replaced]

    def keep_if_new() -> None:
        if not start.value()[0].name:
            controls.keep(definition())

    title = "In place of death" if controls.character.dead and not held else "A lasting injury"
    popover = ActionPopover(controls, anchor, title, "Save" if held else "Take it", actions, keep_if_new, 560)
    start.currentIndexChanged.connect(fill_in)
    fill_in()
    if start.count() > 1:
        popover.add("Start from", start)
    hinders = holding(row(penalty, Label("to", "muted"), (applies_to, 1)))
    popover.ask(
        ("Injury", name),
        ("Effect", effect),
        ("Penalty", hinders),
        ("", chronic),
        ("Treatments and aids", aids),
        ("Note", note),
    )
