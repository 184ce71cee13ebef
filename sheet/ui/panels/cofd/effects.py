"""The effects on the track, each with its button to end it."""

from PySide6.QtWidgets import QWidget

from sheet.engine.words import brief_duration, dotted
from sheet.games.cofd.character import Effect, Person
from sheet.games.cofd.effects import EndEffect, describe_effect
from sheet.ui.controls import Controls
from sheet.ui.widgets.action_buttons import ActionButton
from sheet.ui.widgets.labels import OneLine
from sheet.ui.widgets.layouts import clear, column, row


class _EffectRow(QWidget):
    def __init__(self, controls: Controls[Person], effect: Effect) -> None:
        super().__init__()
        self._controls, self._ending = controls, EndEffect(effect.name, effect.key)
        self._detail, self._warning = OneLine(tone="muted", size=12), OneLine(tone="crisis", size=12)
        end = ActionButton(controls, "End", self._ending, hint=f"Ends {effect.name}.")
        end.setAccessibleName(f"End {effect.name}")
        self.setLayout(row(OneLine(effect.name, face="strong"), self._detail, (self._warning, 1), end))

    def show_effect(self, effect: Effect) -> None:
        left = f"{brief_duration(effect.ends_in)} left" if effect.ends_in else "this scene" * effect.for_scene
        self._detail.say(dotted(describe_effect(effect), "self-inflicted" * effect.self_inflicted, left))
        preview = self._controls.preview(self._ending)
        warning = preview.text.replace("This", "Ending it", 1) if preview.tone in ("crisis", "death") else ""
        self._warning.say(warning.partition(". ")[0].rstrip(".") + "." if warning else "")


class EffectList(QWidget):
    def __init__(self, controls: Controls[Person], parent: QWidget) -> None:
        super().__init__(parent)
        self._controls = controls
        self._rows: dict[tuple[int, str], _EffectRow] = {}
        self._column = column(gap=4)
        self.setLayout(self._column)
        controls.watch(self._show)

    def _show(self, person: Person) -> None:
        effects = {(effect.key, effect.name): effect for effect in person.effects}
        if list(effects) != list(self._rows):
            clear(self._column)
            self._rows = {key: _EffectRow(self._controls, effect) for key, effect in effects.items()}
            for made in self._rows.values():
                self._column.addWidget(made)
        for key, effect in effects.items():
            self._rows[key].show_effect(effect)
        self.setVisible(bool(effects))
