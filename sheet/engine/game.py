"""What a game tells the rest of the program. See docs/adding-a-game.md."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, Generic

from msgspec import Struct

from sheet.engine.action import Action
from sheet.engine.catalogue import Catalogue, Shelves, parse_tables, read_catalogue
from sheet.engine.character import C, Condition, ConditionDefinition, Due
from sheet.engine.dice import Rolled
from sheet.engine.display import Choice, Glance, Hit, Prompt, ShownCondition, Track
from sheet.engine.page import Band
from sheet.engine.play import Play
from sheet.engine.refusal import Refusal
from sheet.packaged import resource


class Trait(Struct, frozen=True):
    """A value that `set` or `override` changes. Its type and limits are those of the character's field."""

    key: str
    label: str
    help: str = ""
    field: str = ""  # where the field is not named as the key is
    quiet: bool = False  # kept out of the journal
    seconds: bool = False  # a length of game time, shown in larger units
    # For a value that is not simply a field: takes the text as typed, and reads it back.
    write: Callable[[Play[Any], str], None] | None = None
    read: Callable[[Any], str | int] | None = None
    annotation: Any = None  # what `write` takes, if not a line of text

    @property
    def field_name(self) -> str:
        return self.field or self.key


def _nothing(*_: object) -> None:
    return None


def _not_derived(*_: object) -> bool:
    return False


class Game(Struct, Generic[C], frozen=True, eq=False, kw_only=True):
    id: str
    title: str
    character_type: type[C]
    actions: tuple[type[Action[Any]], ...]
    traits: tuple[Trait, ...]
    options: tuple[Trait, ...] = ()  # house-rule switches, which a chronicle can set
    overrides: tuple[Trait, ...] = ()  # current values, by their status keys
    turn_seconds: int = 6
    turn_name: str = "Round"
    kill_verb: str = "kill"
    catalogue_files: tuple[str, ...] = ()  # under resources/games/
    shelves: Shelves = {}  # catalogue tables besides [[condition]]

    # The rules.
    refresh: Callable[[C], C]  # without any harm: a new character, or one printed with the damage left empty
    settle: Callable[[Play[C]], None] = _nothing  # consequences; must change nothing if called again
    check: Callable[[C], None] = _nothing  # refuses impossible contents, after every action and on loading
    next_event: Callable[[C], int | None] = _nothing  # seconds, at least 1, until time does something
    elapse: Callable[[Play[C], int], None] = _nothing  # counts timers down, never past the next event
    happen: Callable[[Play[C]], None] = _nothing  # does whatever has come due at this instant
    end_scene: Callable[[Play[C]], None] = _nothing
    end_session: Callable[[Play[C]], None] = _nothing
    impose: Callable[[Play[C], str], bool] = _not_derived  # sets a derived condition by id, if it is one
    imposable: tuple[str, ...] = ()  # the ids that `impose` takes
    lift: Callable[[Play[C], str], bool] = _not_derived
    condition_resolved: Callable[[Play[C], Condition], None] = _nothing
    dismissed: Callable[[Play[C], Due], None] = _nothing

    # How it is shown.
    status: Callable[["Game[C]", C], Mapping[str, object]]
    conditions: Callable[[C], Sequence[ShownCondition]]  # derived ones first, `dead` among them
    track: Track[C]
    hits: tuple[Hit, ...]
    glance: Callable[[C], Glance]
    outlook: Callable[["Game[C]", C], str]  # follows the glance's state: "Dies in 5 minutes unless someone helps."
    prompt: Callable[[C, Due], Prompt | None] = _nothing
    page: Callable[[C, bool], Sequence[Band]]  # the flag is set for a blank sheet
    rests: tuple[Choice, ...] = ()
    initiative: Callable[[C, Random], Rolled | None] = _nothing
    npc_trait: str  # the one number that a quick NPC needs: how many boxes the track has
    health_override: str  # the override that holds how hurt they are, for a roster's column

    def refuse_impossible(self, character: C) -> None:
        """The same test on loading and after every change, so that whatever is saved opens again."""
        if any(held.until is not None and held.until <= character.clock for held in character.conditions):
            raise Refusal("It holds a condition whose time is already up.")
        self.check(character)

    @property
    def all_shelves(self) -> Shelves:
        return {"condition": ConditionDefinition, **self.shelves}

    @property
    def catalogue(self) -> Catalogue:
        """What ships with the game. Read at first use."""
        return _built_in_catalogue(self)


@cache
def _built_in_catalogue(game: Game[Any]) -> Catalogue:
    catalogue = Catalogue()
    for name in game.catalogue_files:
        catalogue += read_catalogue(name, parse_tables(name, resource(f"games/{name}").read_bytes()), game.all_shelves)
    return catalogue
