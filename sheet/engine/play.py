"""The scratch pad on which one action is worked out."""

from typing import TYPE_CHECKING, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from sheet.engine.character import C, Character, Condition, ConditionDefinition, Due
from sheet.engine.refusal import Refusal
from sheet.engine.words import sentences

if TYPE_CHECKING:
    from sheet.engine.game import Game

# Passing time stops at a "crisis", and just before a "death".
Tone = Literal["plain", "good", "warning", "crisis", "death"]


class Event(Struct, frozen=True):
    """What happened and why. What time does is told in the present tense, as it is also the forecast."""

    headline: str
    why: str
    tone: Tone
    character: Character  # as it left them


class Play(Generic[C]):
    """Thrown away on a refusal, so that nothing is ever half applied."""

    def __init__(self, game: "Game[C]", character: C) -> None:
        self.game = game
        self.character = character
        self.settled = character  # as at the last `settle`, for rules about becoming something
        self.events: list[Event] = []

    def update(self, **fields: object) -> None:
        self.character = replace(self.character, **fields)

    def settle(self) -> None:
        """Let the game draw the consequences of what has changed. Follows every action and instant of time."""
        self.game.settle(self)
        self.settled = self.character

    def tell(self, headline: str, why: str = "", tone: Tone = "plain") -> None:
        """Call it after the change, since the journal draws the track as it stands now."""
        self.events.append(Event(headline, why, tone, self.character))

    def explain(self, sentence: str) -> None:
        """Add to what was last told at this instant."""
        if self.events and self.events[-1].character.clock == self.character.clock:
            self.events[-1] = replace(self.events[-1], why=sentences(self.events[-1].why, sentence))
        else:
            self.tell(sentence.rstrip("."))

    def new_key(self) -> int:
        key = self.character.next_key
        self.update(next_key=key + 1)
        return key

    def refuse_if_dead(self) -> None:
        if self.character.dead:
            raise Refusal(f"{self.character.name} is dead.")

    def die(self, why: str) -> None:
        self.update(dead=True, due=())
        self.tell(f"{self.character.name} dies", why, "death")

    def make_due(self, action: str, reason: str = "", subject: str = "", amount: int = 0) -> None:
        due = Due(key=self.new_key(), action=action, reason=reason, subject=subject, amount=amount)
        self.update(due=(*self.character.due, due))

    def make_due_once(self, action: str, reason: str = "") -> None:
        if not self.character.is_due(action):
            self.make_due(action, reason)

    def withdraw_due(self, action: str, subject: str | None = None) -> None:
        if self.character.due:
            kept = (due for due in self.character.due if due.action != action or subject not in (None, due.subject))
            self.update(due=tuple(kept))

    def answer(self, action: str, subject: str | None = None, key: int | None = None) -> Due:
        """Take the oldest such thing due off the list."""
        for due in self.character.due:
            if due.action == action and subject in (None, due.subject) and key in (None, due.key):
                self.update(due=tuple(other for other in self.character.due if other is not due))
                return due
        raise Refusal(f"No “{action}”{f' for {subject}' if subject else ''} is due.")

    def add_condition(self, definition: ConditionDefinition, note: str = "", seconds: int = 0) -> Condition:
        now = self.character.clock
        until = now + seconds if seconds else None
        condition = Condition(key=self.new_key(), definition=definition, note=note, since=now, until=until)
        self.update(conditions=(*self.character.conditions, condition))
        return condition

    def remove_condition(self, condition: Condition) -> None:
        self.update(conditions=tuple(kept for kept in self.character.conditions if kept.key != condition.key))
