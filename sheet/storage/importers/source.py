"""Another tool's JSON, read forgivingly: any part may be missing, or of another type than it should be."""

from contextlib import suppress
from html.parser import HTMLParser
from typing import Any

_BREAKS = {"p", "br", "li", "div", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}


class _Stripper(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _BREAKS:
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:  # not inside a script or a style
            self.parts.append(data)


class Source:
    """Indexed by dotted paths: `source["attributes.hp.value"].number()`. False if there is nothing there."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Source":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Source(value)

    def __bool__(self) -> bool:
        return self.value is not None

    @property
    def system(self) -> "Source":
        """A Foundry actor's or item's own fields, which older files call `data`."""
        return self["system"] or self["data"]

    def each(self) -> list["Source"]:
        values = self.value.values() if isinstance(self.value, dict) else self.value
        return [Source(value) for value in values] if isinstance(self.value, list | dict) else []

    def items_of_type(self, *types: str) -> list["Source"]:
        """A Foundry actor's items."""
        return [item for item in self["items"].each() if item["type"].line() in types]

    def number(self) -> int | None:
        with suppress(TypeError, ValueError, OverflowError):
            return int(float(self.value))
        return None

    def flag(self) -> bool:
        return str(self.value).strip().casefold() in ("true", "1", "on", "yes")

    def line(self, most: int = 120) -> str:
        """One line of text, taken as it stands."""
        text = str(self.value) if isinstance(self.value, str | int | float) else ""
        return " ".join("".join(letter if letter >= " " else " " for letter in text).split())[:most].strip()

    def prose(self, most: int = 100_000) -> str:
        """HTML as plain paragraphs."""
        stripper = _Stripper()
        with suppress(AssertionError):  # how the parser gives up on a malformed declaration
            stripper.feed(self.value[: 10 * most] if isinstance(self.value, str) else "")
            stripper.close()
        lines = (Source(line).line(most) for line in "".join(stripper.parts).splitlines())
        return "\n".join(line for line in lines if line)[:most]
