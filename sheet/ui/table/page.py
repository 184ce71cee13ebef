"""Everyone at once, with what can be done to a selection."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from sheet.engine.actions.conditions import RemoveCondition
from sheet.engine.actions.time import Wait
from sheet.engine.display import Hit
from sheet.engine.refusal import Refusal
from sheet.engine.values import HOUR
from sheet.engine.words import clock_time, dotted, listed
from sheet.ui.announcing import announce
from sheet.ui.live_sheet import LiveSheet
from sheet.ui.look import px
from sheet.ui.notice import Notice
from sheet.ui.previews import Preview
from sheet.ui.table import forms
from sheet.ui.table.gestures import group_preview, hits_of, hitting, resting, rests_of
from sheet.ui.table.storyteller import ActionsFor, Storyteller, who
from sheet.ui.table.view import RosterView
from sheet.ui.tally import TURN_KEY, Tally, letter_of
from sheet.ui.widgets.buttons import Button, CommandButton, MenuButton, Segments
from sheet.ui.widgets.fields import DurationField
from sheet.ui.widgets.labels import Label, OneLine, no_mnemonic
from sheet.ui.widgets.layouts import Columns, Wrapping, clear, column, holding, row, scrolling
from sheet.ui.widgets.popover import Popover
from sheet.ui.widgets.time_buttons import SPANS

NEXT_KEY = "N"


class _PreviewingButton(Button):
    def __init__(
        self, text: str, act: Callable[[], object], preview: Callable[[], Preview], show: Callable[..., object]
    ) -> None:
        super().__init__(text, act)
        self._preview, self._show = preview, show

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self._show(self._preview())
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self._show()
        return super().event(event)


class TablePage(QWidget):
    opened = Signal(object)

    def __init__(self, storyteller: Storyteller, commands: Sequence[tuple[str, QAction]]) -> None:
        super().__init__()
        self._storyteller, self._roster = storyteller, storyteller.roster
        self.tally = Tally(self)
        self.view = RosterView(storyteller)
        self._title, self._calendar, self.hint = OneLine(face="title", size=26), OneLine(tone="muted"), OneLine(size=12)
        self._hits: dict[str, Hit] = {}
        self._hit_buttons = row(gap=6)
        self._add = Button("Add NPCs…", lambda: forms.ask_for_npcs(storyteller, self._add, self.view.select))
        self._conditions = MenuButton("Condition", self._offer_conditions)
        self._scope = Segments([("Everyone", False), ("Selected", True)])
        self._other = Button("Other…", self._ask_how_long)
        buttons = holding(Wrapping(self._add, *(CommandButton(*command) for command in commands)))
        heading = Columns((holding(row(self._title, (self._calendar, 1))), 1), (buttons, 0), least=330, gap=4)
        self.view.setMinimumHeight(px(200))
        parts = heading, self._selection_tools(), self._time_tools(), self.hint, (self.view, 1)
        # It scrolls only where large text would otherwise leave the rows no room.
        self.setLayout(column(scrolling(holding(column(*parts, gap=7, margin=(18, 10))))))

        self.view.opened.connect(self.opened)
        self.view.hinted.connect(self._show_hint)
        self.view.due_clicked.connect(lambda live: forms.answer_due(storyteller, self.hint, live, self.opened.emit))
        for signal in (self.view.selectionModel().selectionChanged, self._roster.modelReset, self._roster.rowsInserted):
            signal.connect(self._show_selection)
        self.tally.changed.connect(self._show_hint)
        storyteller.acted.connect(self._announce)
        self._roster.chronicle_changed.connect(self._show_chronicle)
        self._show_selection()
        self._show_chronicle()

    def _selection_tools(self) -> Wrapping:
        teller = self._storyteller
        initiative = Button(
            "Roll initiative", lambda: teller.roll_initiative(self.view.selected or self._roster.playing)
        )
        following = Button(
            "Next up", teller.pass_the_turn, hint=f"Moves the marker down the initiative order. Key: {NEXT_KEY}."
        )
        return Wrapping(
            holding(self._hit_buttons), self._conditions, MenuButton("Rest", self._offer_rests), initiative, following
        )

    def _time_tools(self) -> Wrapping:
        teller = self._storyteller
        waits = (
            _PreviewingButton(text, partial(self._wait, seconds), partial(self._wait_preview, seconds), self._show_hint)
            for text, seconds in SPANS
        )
        return Wrapping(
            Label("Time for ", "muted"),
            self._scope,
            Label(" "),
            Button("Turn", lambda: self._in_time(teller.next_turn), hint=f"Key: {TURN_KEY}."),
            *waits,
            self._other,
            Button(
                "End scene", lambda: self._in_time(teller.end_scene), hint="Clears initiative, and what lasts a scene."
            ),
            Button("End session", lambda: self._in_time(teller.end_session)),
        )

    @property
    def _timed(self) -> list[LiveSheet]:
        return self.view.selected if self._scope.value() else self._roster.playing

    def _announce(self, text: str) -> None:
        announce(self, text)

    def _say(self, text: str) -> None:
        self._storyteller.noticed.emit(Notice(text))

    def _in_time(self, do: Callable[[list[LiveSheet]], object]) -> None:
        do(self._timed) if self._timed else self._say(
            "Select some rows first." if self._roster.lives else "Nobody is here."
        )

    def _wait(self, seconds: int) -> None:
        self._in_time(lambda lives: self._storyteller.waiting(lives).start(seconds * self.tally.take()))

    def _wait_preview(self, seconds: int) -> Preview:
        seconds *= self.tally.amount
        if warning := self._storyteller.waiting(self._timed).warning(seconds):
            return Preview(warning, "crisis")
        return group_preview(self._timed, lambda _: [Wait(seconds=seconds)])

    def _ask_how_long(self) -> None:
        length = DurationField(min((live.sheet.game.turn_seconds for live in self._timed), default=6), 8 * HOUR)
        popover = Popover(
            self._other, f"Pass time for {who(self._timed)}", "Wait", lambda: self._wait(length.seconds())
        )
        popover.add("How long", length)
        popover.open_with_preview(lambda: self._wait_preview(length.seconds()), form_is_complete=True)

    def _act(self, label: str, actions_for: ActionsFor) -> None:
        if lives := self.view.selected:
            self._storyteller.act(f"{label} for {who(lives)}", lives, actions_for)
        else:
            self._say("Select some rows first.")

    def _hit(self, key: str) -> None:
        amount = self.tally.take()
        self._act(f"{amount:,} {self._hits[key].label}", hitting(key, amount))

    def _hit_preview(self, key: str) -> Preview:
        return group_preview(self.view.selected, hitting(key, self.tally.amount))

    def _offer_conditions(self, menu: QMenu) -> None:
        lives = self.view.selected
        menu.addAction("Add…" if lives else "Select some rows first", self._add_condition).setEnabled(bool(lives))
        held = {
            condition.id: condition.definition.name for live in lives for condition in live.sheet.character.conditions
        }
        for held_id, name in held.items():
            ending: ActionsFor = partial(
                lambda name, sheet: [RemoveCondition(name)] * sheet.character.has(name), held_id
            )
            menu.addAction(no_mnemonic(f"End {name}"), partial(self._act, f"End {name}", ending))

    def _add_condition(self) -> None:
        try:
            forms.ask_for_condition(self._storyteller, self._conditions, self.view.selected)
        except Refusal as refusal:
            self._say(str(refusal))

    def _offer_rests(self, menu: QMenu) -> None:
        for label in (rests := rests_of(self.view.selected)):
            menu.addAction(no_mnemonic(label), partial(self._act, label, resting(label)))
        if not rests:
            menu.addAction(
                "Their game heals by time alone" if self.view.selected else "Select some rows first"
            ).setEnabled(False)

    def _show_selection(self) -> None:
        hits = hits_of(self.view.selected or self._roster.lives[:1])
        if hits != self._hits:
            self._hits = hits
            clear(self._hit_buttons)
            for key, hit in hits.items():
                button = _PreviewingButton(
                    f"{hit.label}   {key}", partial(self._hit, key), partial(self._hit_preview, key), self._show_hint
                )
                button.setAccessibleName(hit.label)
                self._hit_buttons.addWidget(button)
        self._show_hint()

    def _show_hint(self, preview: Preview | None = None) -> None:
        lives, keys = self.view.selected, listed(self._hits, "or")
        if preview and preview.text:
            self.hint.say(preview.text, preview.tone)
        elif not lives:
            self.hint.say(
                "Click boxes, or select rows (Ctrl or Shift for several) and type a hit. Double-click opens a sheet.",
                "muted",
            )
        elif not self.tally.digits:
            self.hint.say(f"{who(lives)} selected. Type a number, then {keys}.", "muted")
        else:
            fatal = [f"{key}: {found.text}" for key in self._hits if (found := self._hit_preview(key)).tone == "death"]
            self.hint.say(
                " ".join([f"{self.tally.digits}… now press {keys}.", *fatal[:1]]), "death" if fatal else "info"
            )

    def _show_chronicle(self) -> None:
        chronicle = self._storyteller.chronicle
        self._title.say(chronicle.name)
        is_everyone = self._roster.chronicle is self._roster.library.everyone
        self._calendar.say(
            "" if is_everyone else "  " + dotted(clock_time(chronicle.clock), f"Session {chronicle.session}")
        )
        self._show_hint()

    def take_keys(self) -> None:
        self.view.setFocus()

    def read_key(self, event: QKeyEvent) -> bool:
        if self.tally.read_key(event):
            return True
        letter = letter_of(event, [*self._hits, TURN_KEY, NEXT_KEY])
        if letter in self._hits:
            self._hit(letter)
        elif letter == TURN_KEY:
            self._in_time(self._storyteller.next_turn)
        elif letter == NEXT_KEY:
            self._storyteller.pass_the_turn()
        elif event.key() == Qt.Key.Key_Escape:
            self.view.clearSelection()
        return letter is not None
