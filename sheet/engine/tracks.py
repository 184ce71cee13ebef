"""The two ordinary kinds of track: a pool that is crossed off, and a rating in dots."""

from collections.abc import Callable
from typing import Any

from sheet.engine.action import Action
from sheet.engine.display import Box, Mark, Track


def crossed_off(marked: int, count: int, words: tuple[str, str] = ("lost", "empty"), mark: Mark = "X") -> list[Box]:
    """`count` boxes, marked from the left."""
    marked = max(0, min(count, marked))
    return [Box(mark, words[0])] * marked + [Box("_", words[1])] * (count - marked)


def marked_after_click(marked: int, index: int, lower: bool) -> int | None:
    """A click marks up to its box; a right click clears from its box on. None where that changes nothing."""
    if lower:
        return index if index < marked else None
    return index + 1 if index >= marked else None


def dots_track(
    name: str, value: Callable[[Any], int], action: Callable[[int], Action[Any]], out_of: int = 5
) -> Track[Any]:
    """A click sets the rating to that dot, and a click on the last filled dot takes that one off."""

    def boxes(character: Any) -> list[Box]:
        filled = value(character)
        return [Box("#", "filled", style="dot")] * filled + [Box("_", "empty", style="dot")] * (out_of - filled)

    def click(character: Any, index: int, lower: bool) -> Action[Any]:
        filled = value(character)
        return action(min(index, filled) if lower or index + 1 == filled else index + 1)

    return Track(name, boxes, click)
