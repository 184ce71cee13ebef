"""Making a character: the first thing that a new user sees."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from sheet.registry import GAMES
from sheet.ui.look import px
from sheet.ui.widgets.buttons import Button
from sheet.ui.widgets.cards import Card
from sheet.ui.widgets.fields import line_field
from sheet.ui.widgets.labels import Label, small
from sheet.ui.widgets.layouts import Wrapping, column, grid, holding, row, scrolling

LESSON = (
    "Click a box to mark it, and right-click to take it back.",
    "Or type the hit, such as 3 then L, and the sheet applies the rules.",
    "Everything saves itself, and everything undoes.",
)


class Welcome(QWidget):
    def __init__(
        self,
        create: Callable[[str, str], object],
        sample: Callable[[str], object],
        extras: list[Button],
        game: str,
        first_run: bool,
    ) -> None:
        """`create` takes a game's id and a name."""
        super().__init__()
        self.name = line_field("Their name", most=120)
        self._games = QButtonGroup(self)
        choices = grid()
        for number, (game_id, listing) in enumerate(GAMES.items()):
            choice = QRadioButton(listing.title)
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._games.addButton(choice, number)
            choice.setChecked(game_id == game or number == 0)
            blurb = small(listing.blurb, wrap=True)
            blurb.setIndent(px(22))
            choices.addLayout(column(choice, blurb, None, gap=0), number // 2, number % 2)

        def make() -> None:
            create(self.game, self.name.text())

        self.name.returnPressed.connect(make, Qt.ConnectionType.QueuedConnection)
        buttons = Wrapping(
            Button("Create", make, kind="primary"), Button("Open a sample", lambda: sample(self.game)), *extras
        )
        card = Card("A new character", self.name, choices, buttons)
        card.body.setSpacing(px(14))
        lesson = [
            Label("Woundsheet", face="title", size=34),
            *(Label(line, "muted", size=14, wrap=True) for line in LESSON),
        ]
        middle = holding(column(None, column(*lesson, gap=4) if first_run else column(), card, None, gap=18))
        middle.setMaximumWidth(px(620))
        self.setLayout(column(scrolling(holding(row(None, (middle, 100), None, margin=(16, 12))))))

    @property
    def game(self) -> str:
        return list(GAMES)[self._games.checkedId()]

    def read_key(self, event: object) -> bool:
        return False

    def take_keys(self) -> None:
        self.name.setFocus()
