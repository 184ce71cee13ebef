"""What is in view."""

from typing import TYPE_CHECKING

from sheet.storage.settings import ThemeName
from sheet.ui.notice import Notice

if TYPE_CHECKING:
    from sheet.ui.window import Window

TEXT_SIZES = (80, 90, 100, 110, 125, 150, 175, 200)


def choose_theme(window: "Window", name: ThemeName) -> None:
    window.settings.theme = name
    window.follow_settings()


def step_text_size(window: "Window", by: int) -> None:
    """By 0 goes back to the usual size."""
    now = window.settings.text_size
    beyond = [size for size in TEXT_SIZES if (size - now) * by > 0]
    window.settings.text_size = min(beyond, key=lambda size: abs(size - now), default=now if by else 100)
    window.follow_settings()
    window.notices.say(Notice(f"Text size {window.settings.text_size}%.", "plain"))


def find_character(window: "Window") -> None:
    window.commands.sidebar.setChecked(True)
    window.sidebar.search.setFocus()
    window.sidebar.search.selectAll()


def step_character(window: "Window", by: int) -> None:
    if lives := window.roster.lives:
        now = window.roster.row_of(window.open_sheet)
        window.show_sheet(lives[0 if now is None else (now + by) % len(lives)])


def toggle_archived(window: "Window") -> None:
    window.roster.filter(window.roster.search, not window.roster.shows_archived)


def show_players_view(window: "Window") -> None:
    from sheet.ui.table.players_view import PlayersView

    view = window.findChild(PlayersView) or PlayersView(window.roster, window)
    if not view.isVisible() and (
        others := [screen for screen in window.screen().virtualSiblings() if screen is not window.screen()]
    ):
        view.setGeometry(others[0].availableGeometry())
    view.show()
    view.raise_()
