"""Where a wait should stop, so that nobody dies or starts bleeding unnoticed."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from sheet.engine.clock import first_crisis
from sheet.engine.sheet import Sheet
from sheet.engine.words import duration, sentences


class Stop(Struct, frozen=True):
    after: int  # seconds
    why: str
    death_in: int = 0  # seconds from the stop, if it comes just before a death


def _stop_for(sheet: Sheet[Any], seconds: int) -> Stop | None:
    if not (found := first_crisis(sheet.game, sheet.character, seconds)):
        return None
    after, event = found
    if event.tone != "death":
        return Stop(after, sentences(f"{sheet.character.name}: {event.headline}.", event.why))
    last_chance = min(after, sheet.game.turn_seconds)
    return Stop(after - last_chance, f"{event.headline} in {duration(last_chance)} unless someone helps.", last_chance)


def first_stop(sheets: Iterable[Sheet[Any]], seconds: int) -> Stop | None:
    """At the first new crisis, or a turn before the first death."""
    stops = [stop for sheet in sheets if (stop := _stop_for(sheet, seconds))]
    return min(stops, key=lambda stop: (stop.after, not stop.death_in), default=None)
