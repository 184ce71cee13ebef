"""What Chronicles of Darkness adds to the window: care, effects on the track, and lasting injuries."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from sheet.engine.model.character import Due
from sheet.games.cofd.character import Person
from sheet.games.cofd.pools import morality
from sheet.ui.editors.health_card import Form
from sheet.ui.panels.cofd.caregiver import Bedside
from sheet.ui.panels.cofd.effects import EffectList
from sheet.ui.panels.panel import Panel
from sheet.workspace.controls import Controls


class PersonPanel(Panel[Person]):
    def __init__(self, controls: Controls[Person]) -> None:
        super().__init__(controls)
        self._bedside = Bedside(controls.character.care)

    def has_forms(self) -> bool:
        return True

    def forms(self) -> Sequence[Form]:
        from sheet.ui.panels.cofd import track_forms
        from sheet.ui.panels.cofd.breaking_point import ask_for_breaking_point

        person = self.controls.character
        forms: list[Form] = [
            ("A mixed hit, or one with a cause…", track_forms.ask_for_hit),
            ("An attack, by its successes…", track_forms.ask_for_attack),
            ("Healing by magic…", track_forms.ask_for_healing),
            ("More boxes, fewer, or a shield…", track_forms.ask_for_effect),
            ("Lingering and treated boxes…", track_forms.ask_for_flags),
            ("Type Size or Health…", track_forms.ask_for_size),
            ("Fulfil an Aspiration…", track_forms.ask_for_aspiration),
        ]
        if morality(person):
            forms.append(("Roll a breaking point…", ask_for_breaking_point))
        if person.rule("daysleep"):
            forms.append(("Sleep, and keep wounds…", track_forms.ask_for_sleep))
        if "scourings" in person.layout.stats:
            forms.append(("Scour an Attribute…", track_forms.ask_for_scouring))
        if "clarity" in person.layout.stats:
            forms.append(("Clarity damage…", track_forms.ask_for_clarity))
        return forms

    def play_card(self) -> QWidget:
        return EffectList(self.controls)

    def is_emergency(self, person: Person) -> bool:
        return person.bleeding or person.stable_for is not None or bool(person.care and person.unconscious)

    def emergency_card(self) -> QWidget:
        from sheet.ui.panels.cofd.care import CareCard

        return CareCard(self.controls, self._bedside)

    def recovery_cards(self) -> Sequence[QWidget]:
        from sheet.ui.panels.cofd.care import CareCard
        from sheet.ui.panels.cofd.injury_card import InjuryCard
        from sheet.ui.panels.cofd.nature import NatureCard, NightsCard

        person = self.controls.character
        cards: list[QWidget] = [NightsCard(self.controls)] if person.rule("daysleep") else []
        if not person.rule("torpor") and not person.rule("discorporates"):
            cards.append(CareCard(self.controls, self._bedside))
        return [*cards, NatureCard(self.controls), InjuryCard(self.controls)]

    def open_form(self, due: Due, anchor: QWidget) -> None:
        from sheet.ui.panels.cofd.breaking_point import ask_for_breaking_point
        from sheet.ui.panels.cofd.injury_form import ask_for_injury

        if due.action == "lasting-injury":
            ask_for_injury(self.controls, anchor)
        else:
            ask_for_breaking_point(self.controls, anchor, due)
