"""Files that ship with the program, wherever it is installed."""

from importlib import import_module
from pathlib import Path


def _folder(package: str) -> Path:
    # Not importlib.resources: Qt wants real paths, and importing it would slow every start.
    return Path(import_module(package).__path__[0])


def resource(name: str) -> Path:
    return _folder("sheet.resources") / name


def rules_page(name: str) -> Path:
    return _folder("sheet.rules_pages") / f"{name}.md"
