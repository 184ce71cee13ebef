"""Definitions that are data, such as conditions and injuries: a TOML file with an array of tables for each shelf."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec

from sheet.engine.refusal import Refusal
from sheet.engine.values import Name, Value
from sheet.engine.words import slug


class Definition(Value, frozen=True, omit_defaults=True):
    name: Name

    @property
    def id(self) -> str:
        return slug(self.name)


D = TypeVar("D", bound=Definition)
Shelves = Mapping[str, type[Definition]]


class Catalogue(Value, frozen=True):
    definitions: tuple[Definition, ...] = ()
    problems: tuple[str, ...] = ()

    def __add__(self, other: "Catalogue") -> "Catalogue":
        """Of two with one id on one shelf, the later stands."""
        merged = {(type(entry), entry.id): entry for entry in self.definitions + other.definitions}
        return Catalogue(tuple(merged.values()), self.problems + other.problems)

    def shelf(self, kind: type[D]) -> list[D]:
        return [entry for entry in self.definitions if isinstance(entry, kind)]

    def get(self, kind: type[D], name: str) -> D | None:
        wanted = slug(name)
        return next((entry for entry in self.shelf(kind) if entry.id == wanted), None)

    def find(self, kind: type[D], name: str) -> D:
        if (entry := self.get(kind, name)) is None:
            raise Refusal(f"The catalogue has nothing called “{name}”.")
        return entry


def parse_tables(file_name: str, text: bytes) -> dict[str, object]:
    try:
        return msgspec.toml.decode(text.decode("utf-8-sig"), type=dict[str, object])
    except UnicodeDecodeError:
        raise Refusal(f"{file_name} is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise Refusal(f"{file_name} is nested too deeply to be a catalogue.") from None
    except ValueError as error:
        raise Refusal(f"{file_name} is not valid TOML: {error}.") from None


def read_catalogue(file_name: str, tables: Mapping[str, object], shelves: Shelves) -> Catalogue:
    """A bad entry becomes a problem that names it, and the rest still loads."""
    definitions, problems = [], []
    for shelf, entries in tables.items():
        if shelf == "game":
            continue
        if shelf not in shelves or not isinstance(entries, list):
            problems.append(f"{file_name}: “{shelf}” is not one of [[{']], [['.join(shelves)}]].")
            continue
        for number, entry in enumerate(entries, 1):
            try:
                definitions.append(msgspec.convert(entry, shelves[shelf], strict=False))
            except msgspec.ValidationError as error:
                name = f" (“{entry['name']}”)" if isinstance(entry, dict) and "name" in entry else ""
                problems.append(f"{file_name}, {shelf} {number}{name}: {error}.")
    return Catalogue(tuple(definitions), tuple(problems))
