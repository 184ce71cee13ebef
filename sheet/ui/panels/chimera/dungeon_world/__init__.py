"""The Dungeon World sheet."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from sheet.engine.model.character import Due
from sheet.games.chimera.display import health_source
from sheet.games.chimera.dungeon_world.character import DungeonWorldCharacter
from sheet.games.chimera.dungeon_world.last_breath import DeathsBargain, LastBreathMiss
from sheet.games.chimera.dungeon_world.playbooks import needs_a_playbook
from sheet.ui.editors.action_popover import ActionPopover
from sheet.ui.editors.health_card import Form
from sheet.ui.editors.hit_form import ask_for_hit
from sheet.ui.editors.trait_fields import trait_form
from sheet.ui.panels.chimera.dungeon_world.borrowing import BorrowingCard
from sheet.ui.panels.chimera.dungeon_world.monster_card import monster_card
from sheet.ui.panels.chimera.dungeon_world.play_card import form_button, play_card
from sheet.ui.panels.chimera.dungeon_world.playbook import PlaybookForm
from sheet.ui.panels.chimera.dungeon_world.rests import ask_for_rest
from sheet.ui.panels.chimera.forms import ask_for_fatigue, ask_for_radiation
from sheet.ui.panels.chimera.rolls import RollsCard
from sheet.ui.panels.chimera.wounds import ask_for_wound_condition
from sheet.ui.panels.panel import Panel
from sheet.ui.widgets.cards import Card
from sheet.ui.widgets.labels import small
from sheet.ui.widgets.layouts import row, show_if
from sheet.ui.widgets.text_fields import line_field


class DungeonWorldPanel(Panel[DungeonWorldCharacter]):
    def forms(self) -> Sequence[Form]:
        return [
            ("A hit, with its cause or piercing…", ask_for_hit),
            ("Rest, or treat a wound…", ask_for_rest),
            ("Fatigue…", ask_for_fatigue),
            ("Radiation…", ask_for_radiation),
        ]

    def play_card(self) -> QWidget | None:
        return (monster_card if self.controls.character.is_monster else play_card)(self.controls)

    def recovery_cards(self) -> Sequence[QWidget]:
        directly = trait_form(self.controls, "wound", "fatigue", "resists_disease", override=True)
        return [] if self.controls.character.is_monster else [RollsCard(self.controls), Card("Set directly", directly)]

    def build_cards(self) -> Sequence[QWidget]:
        controls = self.controls
        if controls.character.is_monster:
            return []
        choose = form_button(controls, "Choose a playbook…", PlaybookForm, "primary")
        start = Card("Playbook", row(choose, (small("A class, with its scores, moves and gear.", wrap=True), 1)))
        hp = Card("HP", trait_form(controls, "max_hp", "bonus"))
        controls.watch(hp, lambda hero: hp.aside.say(health_source(hero)))
        controls.watch(start, lambda hero: show_if(start, needs_a_playbook(hero)))
        return [start, hp, BorrowingCard(controls)]

    def open_form(self, due: Due, anchor: QWidget) -> None:
        if due.action == "wound-condition":
            ask_for_wound_condition(self.controls, anchor)
        elif due.action == "deaths-bargain":
            terms = line_field("What Death asks for")
            ActionPopover(
                self.controls, anchor, "Death's bargain", "Live", lambda: DeathsBargain("take", terms.text().strip())
            ).ask(("The terms", terms))
        else:
            note = line_field("Such as an eye, or their name")
            ActionPopover(
                self.controls,
                anchor,
                "A permanent loss",
                "Live",
                lambda: LastBreathMiss("loss", note=note.text().strip()),
            ).ask(("What is lost", note))
