"""The printed page."""

from sheet.engine.display import Box
from sheet.engine.page import Band, Boxes, Facts, Item, Reminder, Section
from sheet.engine.sections import closing_band, conditions_section
from sheet.engine.words import duration, signed
from sheet.games.cofd.character import Person
from sheet.games.cofd.conditions import conditions
from sheet.games.cofd.display import HEALTH, boxes, health_source
from sheet.games.cofd.penalties import penalty

BLANK_BOXES = 12


def _reminder(person: Person) -> Reminder:
    rates = [duration(person.healing_time(severity)) for severity in (1, 2, 3)]
    return Reminder(
        (
            Item(
                "Marking", "Worst on the left. On a full track, new damage upgrades the leftmost of the least severe."
            ),
            Item("Penalty", "−1 to all rolls for each marked box among the last three."),
            Item(
                "Last box",
                "Bashing: roll Stamina each turn or pass out. Lethal: out, and a point a minute. Special: dead.",
            ),
            Item("Healing", f"From the right. Bashing {rates[0]}, Lethal {rates[1]}, Special {rates[2]} a point."),
        )
    )


def page(person: Person, blank: bool) -> list[Band]:
    track = [Box("_", "Empty")] * BLANK_BOXES if blank else boxes(person)
    facts = Facts(
        (
            ("Stamina", str(person.stamina)),
            ("Size", str(person.size)),
            ("Penalty", signed(penalty(person))),
            ("Beats", str(person.beats)),
        ),
        across=4,
    )
    health = Section("Health", (Boxes(track, size=32, legend=HEALTH.legend), facts), health_source(person))
    return [
        Band([[health]]),
        Band([[conditions_section(conditions(person))], [Section("At the table", (_reminder(person),))]], (3, 2)),
        closing_band(person),
    ]
