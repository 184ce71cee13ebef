"""Who may import whom. See docs/architecture.md."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "engine": {"engine", "packaged"},
    "games": {"engine", "games", "packaged"},
    "storage": {"engine", "storage", "registry", "games"},
    "drawing": {"engine", "drawing", "packaged", "PySide6"},
    "printing": {"engine", "storage", "drawing", "printing", "packaged", "PySide6"},
}


def imports_in(folder):
    for file in (ROOT / "sheet" / folder).rglob("*.py"):
        importer = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                yield from ((importer, f"{node.module}.{alias.name}") for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((importer, alias.name) for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_what_is_below_it(layer):
    ours = [name for _, name in imports_in(layer) if name.startswith(("sheet.", "PySide6"))]
    assert {name.removeprefix("sheet.").partition(".")[0] for name in ours} - {"__version__"} <= MAY_IMPORT[layer]


def test_only_a_games_own_rules_panel_and_importers_know_it():
    def may_know(importer, game):
        own = (f"sheet.games.{game}.", f"sheet.ui.panels.{game}.", "sheet.storage.importers.")
        return importer.startswith(own)

    uses = [(importer, name.split(".")[2]) for importer, name in imports_in("") if name.startswith("sheet.games.")]
    assert uses
    assert [use for use in uses if not may_know(*use)] == []


def test_of_qts_network_classes_only_the_local_socket_is_used():
    used = {name for _, name in imports_in("") if name.startswith(("PySide6.QtNetwork", "socket", "urllib", "http"))}
    assert used == {"PySide6.QtNetwork.QLocalServer", "PySide6.QtNetwork.QLocalSocket"}
