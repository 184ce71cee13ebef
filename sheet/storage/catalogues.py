"""The definitions that users write or are given: TOML files in a folder for each game."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from sheet.engine.catalogue import Catalogue, Definition, parse_tables, read_catalogue
from sheet.engine.game import Game
from sheet.engine.refusal import Refusal
from sheet.registry import game_named
from sheet.storage.disk import MEGABYTE, files_in, make_folder, read_bytes, write_atomically
from sheet.storage.folders import data_folder

LARGEST_CATALOGUE = MEGABYTE


def catalogue_folder(game: Game[Any]) -> Path:
    return data_folder() / "catalogues" / game.id


def catalogue_files() -> list[Path]:
    return sorted((data_folder() / "catalogues").glob("*/*.toml"))


def _own_file(game: Game[Any]) -> Path:
    return catalogue_folder(game) / "mine.toml"


def _tables(path: Path) -> dict[str, object]:
    return parse_tables(path.name, read_bytes(path, LARGEST_CATALOGUE))


def _read(path: Path, game: Game[Any]) -> Catalogue:
    try:
        return read_catalogue(path.name, _tables(path), game.all_shelves)
    except Refusal as refusal:
        return Catalogue(problems=(str(refusal),))


def own_catalogue(game: Game[Any]) -> Catalogue:
    """What the app keeps for the user, as against files dropped into the folder."""
    return _read(_own_file(game), game) if _own_file(game).exists() else Catalogue()


def full_catalogue(game: Game[Any]) -> Catalogue:
    """The game's own definitions, then the user's, which replace any of the same name."""
    given = sorted(set(files_in(catalogue_folder(game), ".toml")) - {_own_file(game)})
    return sum((_read(path, game) for path in given), game.catalogue) + own_catalogue(game)


def encode_catalogue(game: Game[Any], definitions: Iterable[Definition]) -> bytes:
    catalogue = Catalogue(tuple(definitions))
    shelves = {name: entries for name, kind in game.all_shelves.items() if (entries := catalogue.shelf(kind))}
    return msgspec.toml.encode({"game": game.id, **shelves})


def _rewrite_own(game: Game[Any], add: Iterable[Definition] = (), remove: Definition | None = None) -> None:
    own = own_catalogue(game)
    if own.problems:  # writing it again would drop the entries that could not be read
        raise Refusal(f"Mend {_own_file(game)} first. {own.problems[0]}")
    kept = (entry for entry in (own + Catalogue(tuple(add))).definitions if entry != remove)
    make_folder(catalogue_folder(game))
    write_atomically(_own_file(game), encode_catalogue(game, kept))


def keep_definition(game: Game[Any], definition: Definition) -> None:
    _rewrite_own(game, add=[definition])


def forget_definition(game: Game[Any], definition: Definition) -> None:
    _rewrite_own(game, remove=definition)


def add_catalogue(file_name: str, content: bytes, usual_game: str = "") -> tuple[Game[Any], Catalogue]:
    """Add a friend's file to the user's own. Returns what was read, with any problems."""
    tables = parse_tables(file_name, content)
    if not (named := str(tables.get("game", usual_game))):
        raise Refusal(f'{file_name} does not say which game it is for. Its first line should be like: game = "cofd"')
    game = game_named(named)
    catalogue = read_catalogue(file_name, tables, game.all_shelves)
    _rewrite_own(game, add=catalogue.definitions)
    return game, catalogue
