"""Help, and finding things."""

from typing import TYPE_CHECKING

from sheet import __version__
from sheet.packaged import rules_page
from sheet.registry import GAMES, game_named

if TYPE_CHECKING:
    from sheet.ui.window import Window


def _game_in_view(window: "Window") -> str:
    return next((live.sheet.game.id for live in window.chosen or window.roster.lives), next(iter(GAMES)))


def show_rules(window: "Window") -> None:
    from sheet.ui.dialogs.reading import Reading

    listing = GAMES[_game_in_view(window)]
    Reading(window, f"Rules: {listing.title}", rules_page(listing.rules_page).read_text("utf-8")).show()


def show_shortcuts(window: "Window") -> None:
    from sheet.ui.dialogs.reading import Reading, shortcut_list

    Reading(window, "Keyboard shortcuts", shortcut_list(game_named(_game_in_view(window)), window.commands.all)).show()


def show_about(window: "Window") -> None:
    from sheet.ui.dialogs.reading import ABOUT, Reading

    Reading(window, "About Woundsheet", ABOUT.format(version=__version__), height=360).show()


def show_catalogue(window: "Window") -> None:
    from sheet.ui.dialogs.catalogue import CatalogueDialog

    CatalogueDialog(window, _game_in_view(window)).open()


def show_palette(window: "Window") -> None:
    from sheet.ui.dialogs.palette import Palette, everything_in

    window.watch.finish_loading()
    Palette(window, everything_in(window), window.attempt).show()
