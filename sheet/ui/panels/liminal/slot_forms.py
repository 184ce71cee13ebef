"""Forms for what is in a slot: a Fallout, a wound already taken, and the scar that it leaves."""

from PySide6.QtWidgets import QCheckBox, QWidget

from sheet.engine.model.character import Due
from sheet.engine.model.entries import EntryDefinition
from sheet.engine.screens.making import pick_list
from sheet.games.liminal.character import FALLOUT, Investigator
from sheet.games.liminal.inventory import TakeFallout
from sheet.games.liminal.locations import SIDES, Side, is_paired, rival_parts
from sheet.games.liminal.scars import KeepScar
from sheet.games.liminal.slots import changes_in_words
from sheet.games.liminal.wound_tables import GRADE_NAMES, WORST, grade_of, starts_urgent
from sheet.games.liminal.wounds import EditWound
from sheet.ui.editors.action_popover import ActionPopover
from sheet.ui.widgets.buttons import Button, Segments
from sheet.ui.widgets.fields import ChoiceField, Stepper
from sheet.ui.widgets.labels import Label
from sheet.ui.widgets.layouts import row as side_by_side
from sheet.ui.widgets.text_fields import line_field, name_in
from sheet.workspace.controls import Controls

_CHANGEABLE = ("max_hp", "max_str", "max_dex", "max_ctrl", "armor", "stability")


def side_field(side: Side) -> Segments[Side]:
    field = Segments([(name.capitalize() or "Either", name) for name in SIDES])
    field.set_value(side)
    return field


def _switch(label: str, on: bool) -> QCheckBox:
    box = QCheckBox(label)
    box.setChecked(on)
    return box


def ask_for_fallout(controls: Controls[Investigator], anchor: QWidget) -> None:
    """One's own, or one from the catalogue, chosen or rolled."""
    layout = controls.character.layout
    listing = layout.lists.get(FALLOUT)
    known = pick_list(controls.catalogue(with_entries=True), controls.character, listing) if listing else []
    listed = ChoiceField[EntryDefinition | None]([("Your own", None), *((each.name, each) for each in known)])
    name, text = line_field("What the stress has done", most=120), line_field("Optional")
    numbers = [(layout.names[key], key) for key in _CHANGEABLE if key in layout.names]
    target, by = ChoiceField([("Nothing", ""), *numbers], "What it changes"), Stepper(-20, 20, -1, "By how much")
    its_changes = Label(wrap=True)

    def follow_list() -> None:
        chosen = listed.value()
        name.setText(chosen.name if chosen else "")
        text.setText(chosen.text if chosen else "")
        text.setCursorPosition(0)
        its_changes.say(changes_in_words(layout, chosen.effects) or "Nothing" if chosen else "")
        for part in (target, by, its_changes):
            part.setVisible((part is its_changes) == bool(chosen))
        popover.show_preview()

    def action() -> TakeFallout:
        own = (f"{target.value()} {'-' if by.value() < 0 else '+'} {abs(by.value())}",) if target.value() else ()
        effects = chosen.effects if (chosen := listed.value()) else own
        written = EntryDefinition(name_in(name), list_id=FALLOUT, text=text.text().strip(), effects=effects)
        return TakeFallout(written.name, definition=written)

    popover = ActionPopover(controls, anchor, "A Fallout", "Take it", action, width=470)
    if known:
        roll = Button("Roll for me", lambda: listed.setCurrentIndex(controls.random.randint(1, len(known))))
        popover.buttons.insertWidget(1, roll)
    listed.currentIndexChanged.connect(follow_list)
    its_changes.hide()
    changes = side_by_side((target, 1), by, (its_changes, 1))
    popover.ask(("Name", name), ("What it does", text), ("It changes", changes), ("From the list", listed))


def edit_wound(controls: Controls[Investigator], anchor: QWidget, number: int) -> None:
    wound = controls.character.wounds[number - 1]
    name, note = line_field("What it is", wound.name, 120), line_field("Optional", wound.note)
    severity = ChoiceField([(f"{row}: {GRADE_NAMES[grade_of(row)]}", row) for row in range(1, WORST + 1)])
    severity.set_value(wound.severity)
    places = dict.fromkeys([wound.place, *rival_parts(wound.name, wound.place), *controls.character.locations, ""])
    place, side = ChoiceField([(name or "Nowhere in particular", name) for name in places]), side_field(wound.side)
    urgent = _switch("Urgent: must be stabilized", wound.urgent)
    rest_clears = _switch("A short rest clears it", wound.rest_clears)

    def follow_severity() -> None:
        urgent.setChecked(starts_urgent(severity.value()))
        rest_clears.setChecked(severity.value() == 1)

    severity.currentIndexChanged.connect(follow_severity)

    def action() -> EditWound:
        side.setEnabled(is_paired(place.value()))
        where, flags = (place.value(), side.value()), (urgent.isChecked(), rest_clears.isChecked())
        return EditWound(number, name_in(name), severity.value(), *where, *flags, note.text().strip())

    rows = (("Name", name), ("Severity", severity), ("Location", place), ("Side", side), ("Note", note))
    ActionPopover(controls, anchor, wound.name, "Save", action).ask(*rows, ("", urgent), ("", rest_clears))


def describe_scar(controls: Controls[Investigator], anchor: QWidget, due: Due) -> None:
    note = line_field("How it looks, or what it costs")
    popover = ActionPopover(controls, anchor, "A scar", "Keep it", lambda: KeepScar(note.text().strip(), due.key))
    popover.ask(("Scar", note))
