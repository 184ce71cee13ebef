"""A Chimera character."""

from typing import Annotated, ClassVar

from msgspec import Meta

from sheet.games.chimera.character import COLLAPSING_FATIGUE, Adventurer, BaseHealth, Variant

BASE_HEALTH = 9
USUALLY_NEEDED = 4  # on a die, for a success

Ranks = Annotated[int, Meta(ge=0, le=50)]


class ChimeraCharacter(Adventurer, frozen=True, kw_only=True):
    variant: ClassVar[Variant] = Variant(
        pool="Health",
        dying_roll="dying-roll",
        dying_answers=("dying-roll", "dying-damage-roll"),
        holds_dying_roll=("dying-roll",),
        dying_hit_roll="dying-damage-roll",
        dying_outlook="An Endurance roll each round: a success stabilizes, a failure kills.",
        results={"success": "Success", "partial": "Partial", "failure": "Failure"},
        largest_edge=1,
        edge_words=lambda amount: "Advantage on" if amount > 0 else "Disadvantage on",
        remarks={
            "needs-one-more": "A success needs 1 more: 5 in place of 4",
            "needs-two-more": "A success needs 2 more: 6 in place of 4",
            "exposed": "Others have Advantage against them",
            "hidden": "Searchers have Disadvantage",
        },
    )

    might: Ranks = 0
    endurance: Ranks = 0
    base_health: BaseHealth | None = None  # in place of the sum, as for an NPC
    severe_wound_taken: bool = False  # this session

    @property
    def health_parts(self) -> list[tuple[str, int]]:
        if self.base_health:
            return [("", self.base_health)]
        return [("", BASE_HEALTH), ("Might", self.might), ("Endurance", self.endurance)]

    def penalty_words(self) -> str:
        if any(condition.definition.penalty < 0 for condition in self.conditions):
            return "Disadv."
        return f"needs {USUALLY_NEEDED + self.fatigue}+" if 0 < self.fatigue < COLLAPSING_FATIGUE else ""
