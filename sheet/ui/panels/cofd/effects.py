"""The effects on the track, each with its button to end it."""

from PySide6.QtWidgets import QFrame, QWidget

from sheet.engine.base.words import dotted
from sheet.games.cofd.character import Effect, Person
from sheet.games.cofd.effects import EndEffect, RetimeEffect, describe_effect, time_left
from sheet.ui.editors.action_buttons import ActionButton
from sheet.ui.widgets.buttons import Button
from sheet.ui.widgets.labels import OneLine
from sheet.ui.widgets.layouts import clear, column, row, show_if
from sheet.workspace.controls import Controls


class _EffectRow(QWidget):
    def __init__(self, controls: Controls[Person], effect: Effect) -> None:
        super().__init__()
        self._controls, self._ending = controls, EndEffect(effect.name, effect.key)
        self._detail, self._warning = OneLine(tone="muted", size=12), OneLine(tone="crisis", size=12)
        end = ActionButton(controls, "End", self._ending, hint=f"Ends {effect.name}.")
        end.setAccessibleName(f"End {effect.name}")
        self._effect = effect
        self._left = Button("", self._ask_how_long, "quiet", "Change how long it lasts.")
        self._left.setAccessibleName(f"How long {effect.name} lasts")
        self.setLayout(row(OneLine(effect.name, face="strong"), self._detail, (self._warning, 1), self._left, end))

    def _ask_how_long(self) -> None:
        from sheet.ui.editors.action_popover import ActionPopover
        from sheet.ui.widgets.fields import DurationField

        effect, turn = self._effect, self._controls.game.turn_seconds
        length = DurationField(turn, effect.ends_in or 0, ("", "scene"), "scene" if effect.for_scene else "")

        def retimed() -> RetimeEffect:
            return RetimeEffect(name=effect.name, key=effect.key, seconds=length.seconds(), scene=bool(length.lasts()))

        popover = ActionPopover(self._controls, self._left, effect.name, "Save", retimed)
        popover.ask(("Lasts", length))

    def show_effect(self, effect: Effect) -> None:
        self._effect = effect
        self._left.setText(time_left(effect))
        self._detail.say(dotted(describe_effect(effect), "self-inflicted" * effect.self_inflicted))
        preview = self._controls.preview(self._ending)
        self._warning.say(preview.danger and f"Ending it would {preview.danger}.")


class EffectList(QFrame):
    def __init__(self, controls: Controls[Person]) -> None:
        super().__init__()
        self.setObjectName("card")
        self._controls = controls
        self._rows: dict[tuple[int, str], _EffectRow] = {}
        self._column = column(gap=4, margin=(14, 5))
        self.setLayout(self._column)
        controls.watch(self, self._show)

    def _show(self, person: Person) -> None:
        effects = {(effect.key, effect.name): effect for effect in person.effects}
        if list(effects) != list(self._rows):
            clear(self._column)
            self._rows = {key: _EffectRow(self._controls, effect) for key, effect in effects.items()}
            for made in self._rows.values():
                self._column.addWidget(made)
        for key, effect in effects.items():
            self._rows[key].show_effect(effect)
        show_if(self, bool(effects))
