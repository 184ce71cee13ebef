"""How a game describes a character to the window, the table and the printer, without any of them knowing the game."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, Literal

from msgspec import Struct

from sheet.engine.action import Action
from sheet.engine.character import C, Condition
from sheet.engine.dice import Rolled
from sheet.engine.play import Tone
from sheet.engine.words import brief_duration, dotted, signed

# Empty, slash, cross, star, filled in, struck out.
Mark = Literal["_", "/", "X", "*", "#", "-"]
BoxStyle = Literal["plain", "temporary", "cut-off", "shield", "dot"]


class Box(Struct, frozen=True):
    mark: Mark
    state: str  # for screen readers and tooltips: "Lethal, lingering"
    caption: str = ""  # a few characters under it
    style: BoxStyle = "plain"
    dot: bool = False  # a badge in the top left corner
    plus: bool = False  # a badge in the top right corner
    line_after: bool = False  # a threshold between this box and the next


class Choice(Struct, frozen=True):
    """A button or menu item. One with neither an action nor more choices opens its game's own form."""

    label: str
    action: Action[Any] | None = None
    more: "tuple[Choice, ...]" = ()
    hint: str = ""


class Track(Struct, Generic[C], frozen=True):
    """A row of boxes to click."""

    name: str
    boxes: Callable[[C], Sequence[Box]]
    # What a click on the box at this index does; the flag is set for a right click.
    click: Callable[[C, int, bool], Action[Any] | None]
    legend: tuple[Box, ...] = ()


def marks_of(boxes: Sequence[Box]) -> str:
    """The track proper as text, such as `*XX/___`."""
    return "".join(box.mark for box in boxes if box.style in ("plain", "temporary"))


class Hit(Struct, frozen=True):
    """A typed number and one key."""

    key: str
    label: str
    mark: Mark | None
    action: Callable[[int], Action[Any]]


class Glance(Struct, frozen=True):
    """A character in a few words. Must be cheap, and read no catalogue: lists ask for hundreds."""

    state: str  # "Bleeding out"
    tone: Tone
    in_words: str  # what onlookers can see: "Badly hurt"
    penalty: str = ""  # "−2"
    reading: str = ""  # "12 of 40 HP", where boxes are too many to count


class NumberAnswer(Struct, frozen=True):
    label: str
    action: Callable[[int], Action[Any]]
    roll: Callable[[Random], Rolled] | None = None


class Prompt(Struct, frozen=True):
    """How to ask for something that is due."""

    title: str
    detail: str
    number: NumberAnswer | None = None
    choices: tuple[Choice, ...] = ()
    dismiss: str = "Skip"


class ShownCondition(Struct, frozen=True):
    """A row of the condition list, stored or derived."""

    id: str
    name: str
    effect: str
    detail: str = ""  # its kind, source and time left
    tone: Tone = "warning"
    button: Choice | None = None
    stored: Condition | None = None


def condition_detail(condition: Condition, clock: int, penalty: str | None = None) -> str:
    """Kind, penalty, time left and note. Pass `penalty` where the game words or works it out its own way."""
    definition = condition.definition
    if penalty is None:
        penalty = (
            f"{signed(definition.penalty)} to {definition.applies_to or 'all rolls'}" if definition.penalty else ""
        )
    if condition.until is not None:
        left = f"{brief_duration(condition.until - clock)} left"
    else:
        left = f"this {definition.lasts}" if definition.lasts else ""
    return dotted(definition.kind, penalty, left, condition.note)
