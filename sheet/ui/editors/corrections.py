"""The storyteller's direct hand on a value, at the place where it is shown."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QWidget

from sheet.engine.rules.actions.traits import SHARED_OVERRIDES
from sheet.engine.rules.play import Trait
from sheet.workspace.commands import Command
from sheet.workspace.controls import Controls


def _overrides(controls: Controls[Any]) -> tuple[Trait, ...]:
    return controls.game.overrides + SHARED_OVERRIDES


def _open(controls: Controls[Any], anchor: QWidget, title: str, keys: list[str]) -> None:
    from sheet.ui.editors.trait_fields import trait_popover

    popover = trait_popover(controls, anchor, title, *keys, override=True)
    popover.message.say("No rule stands in the way, and it undoes.", "muted")
    popover.open()


def has_corrections(controls: Controls[Any], place: str) -> bool:
    return any(place in trait.shown_at for trait in _overrides(controls))


def ask_to_correct(controls: Controls[Any], anchor: QWidget, place: str, title: str) -> None:
    """Whatever is `shown_at` that place, if anything is."""
    if keys := [trait.key for trait in _overrides(controls) if place in trait.shown_at]:
        _open(controls, anchor, title, keys)


def correction_commands(controls: Controls[Any], anchor: QWidget) -> Iterator[Command]:
    for trait in _overrides(controls):
        opening = partial(_open, controls, anchor, trait.label, [trait.key])
        yield Command(f"correct-{trait.key}", f"{trait.label}…", opening, group="Correct")


class CorrectOnClick(QObject):
    """Makes a figure or a caption open what is `shown_at` its place. The keyboard's way there is the palette."""

    def __init__(self, controls: Controls[Any], figure: QWidget, place: str, title: str) -> None:
        super().__init__(figure)
        self._ask = partial(ask_to_correct, controls, figure, place, title)
        figure.setCursor(Qt.CursorShape.PointingHandCursor)
        figure.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.MouseButtonPress:
            return False
        self._ask()
        return True
