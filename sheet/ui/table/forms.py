"""The table's small forms."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from sheet.engine.actions.conditions import AddCondition
from sheet.engine.character import ConditionDefinition
from sheet.engine.copies import numbered_names
from sheet.engine.refusal import Refusal
from sheet.engine.sheet import Sheet
from sheet.registry import GAMES, game_named
from sheet.storage.catalogues import full_catalogue
from sheet.ui.live_sheet import LiveSheet
from sheet.ui.table.gestures import games_of
from sheet.ui.table.storyteller import Storyteller, who
from sheet.ui.table.view import RowControls
from sheet.ui.widgets.due_strip import DueStrip
from sheet.ui.widgets.fields import ChoiceField, DurationField, Stepper, line_field
from sheet.ui.widgets.popover import Popover

MOST_COPIES = 100


def ask_for_npcs(storyteller: Storyteller, anchor: QWidget, then: Callable[[list[LiveSheet]], object]) -> None:
    name, copies, health = line_field("Such as Thug", most=110), Stepper(1, MOST_COPIES, 1), Stepper(1, 999, 6)
    game = ChoiceField([(listing.title, game_id) for game_id, listing in GAMES.items()])
    if playing := storyteller.roster.playing:
        game.set_value(playing[0].sheet.game.id)

    def add() -> None:
        if not (typed := name.text().strip()):
            raise Refusal("Give them a name.")
        rules, taken = game_named(game.value()), [live.name for live in storyteller.roster.members]
        numbered = copies.value() > 1 or typed.casefold() in map(str.casefold, taken)
        names = numbered_names(typed, copies.value(), taken) if numbered else [typed]
        then(
            storyteller.add(
                [Sheet.new(rules, name=each, npc=True, **{rules.npc_trait: health.value()}) for each in names]
            )
        )

    popover = Popover(anchor, "Quick NPCs", "Add", add)
    for label, field in (("Name", name), ("How many", copies), ("Health", health), ("Game", game)):
        popover.add(label, field)
    popover.open()


def ask_for_condition(storyteller: Storyteller, anchor: QWidget, lives: Sequence[LiveSheet]) -> None:
    catalogues = {game: full_catalogue(game) for game in games_of(lives)}
    names = set.intersection(
        *({entry.name for entry in found.shelf(ConditionDefinition)} for found in catalogues.values())
    )
    if not names:
        raise Refusal("Their games have no condition in common. Select characters of one game.")
    condition = ChoiceField([(name, name) for name in sorted(names)])
    length = DurationField(min(game.turn_seconds for game in catalogues), open_ended=("",))
    length.unit.setItemText(0, "As usual")

    def adding(sheet: Sheet[Any]) -> list[AddCondition]:
        action = AddCondition(id=condition.value(), seconds=length.seconds() or None)
        return [action.completed_from(catalogues[sheet.game])]

    popover = Popover(
        anchor,
        f"A condition for {who(lives)}",
        "Add",
        lambda: storyteller.act(f"Add {condition.value()}", lives, adding),
    )
    popover.add("Condition", condition)
    popover.add("Lasts", length)
    popover.open()


def answer_due(
    storyteller: Storyteller, anchor: QWidget, live: LiveSheet, open_sheet: Callable[[LiveSheet], object]
) -> None:
    popover = Popover(anchor, f"Due for {live.name}", "Done", lambda: None, width=620)
    controls = RowControls(storyteller, live, popover)

    def on_the_sheet(*_: object) -> None:
        popover.close()
        open_sheet(live)

    popover.add("", DueStrip(controls, on_the_sheet, popover))
    controls.changed.connect(lambda: controls.character.due or popover.close())
    popover.open()
