"""Gestures on several characters at once: all or nothing, and one step to undo."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal

from sheet.engine.action import Action
from sheet.engine.actions.time import EndScene, EndSession, NextTurn, Wait
from sheet.engine.chronicle import Chronicle, Gesture, Initiative, act_together, redo_together, undo_together
from sheet.engine.fields import read_value
from sheet.engine.refusal import Refusal
from sheet.engine.sheet import Sheet, random_id
from sheet.engine.stopping import first_stop
from sheet.engine.words import counted, duration, listed
from sheet.storage.trash import trashed
from sheet.ui.live_sheet import LiveSheet
from sheet.ui.models.roster import RosterModel
from sheet.ui.notice import Notice
from sheet.ui.waiting import Waiting

ActionsFor = Callable[[Sheet[Any]], Sequence[Action[Any]]]


def who(lives: Sequence[LiveSheet]) -> str:
    return listed(live.name for live in lives) if 0 < len(lives) <= 2 else counted(len(lives), "character")


def watched(lives: Sequence[LiveSheet]) -> list[Sheet[Any]]:
    """Those whose crises stop time."""
    return [live.sheet for live in lives if not live.sheet.character.npc or live.sheet.character.stops_time]


class Storyteller(QObject):
    noticed = Signal(object)
    acted = Signal(str)

    def __init__(self, roster: RosterModel) -> None:
        super().__init__(roster)
        self.roster, self.library = roster, roster.library
        self.random = Random()
        roster.initiative_typed.connect(self.set_initiative)

    @property
    def chronicle(self) -> Chronicle:
        return self.roster.chronicle.chronicle

    def act(
        self, label: str, lives: Sequence[LiveSheet] = (), actions_for: ActionsFor = lambda _: (), **changes: Any
    ) -> bool:
        """`changes` are to the chronicle's own fields. Returns whether it was done; if not, it has said why."""
        group = random_id()
        try:
            results = act_together([live.sheet for live in lives], actions_for, group)
            changed = [(live, sheet) for live, sheet in zip(lives, results, strict=True) if sheet is not live.sheet]
            changes = {name: value for name, value in changes.items() if value != getattr(self.chronicle, name)}
            gesture = Gesture(group=group, label=label, characters=tuple(live.id for live, _ in changed))
            chronicle = self.chronicle.record(gesture, **changes)
        except Refusal as refusal:
            self.noticed.emit(Notice(str(refusal)))
            return False
        for live, sheet in changed:
            live.become(sheet)
        if changed or changes:
            self.roster.chronicle.become(chronicle)
            self.acted.emit(label)
        return True

    def note(self, gesture: Gesture) -> None:
        """For one whose steps were made elsewhere."""
        self.roster.chronicle.become(self.chronicle.record(gesture))

    def add(self, sheets: Sequence[Sheet[Any]]) -> list[LiveSheet]:
        order = tuple(live.id for live in self.roster.members)
        lives = self.library.add(sheets, self.roster.chronicle)
        gesture = Gesture(group=random_id(), label=f"Add {who(lives)}", created=tuple(live.id for live in lives))
        self.roster.chronicle.become(self.chronicle.record(gesture, order=order + gesture.created))
        return lives

    def delete(self, lives: Sequence[LiveSheet]) -> None:
        gesture = Gesture(group=random_id(), label=f"Delete {who(lives)}", deleted=tuple(live.id for live in lives))
        self._trash_and_restore(gesture.deleted, ())
        self.note(gesture)
        message = f"Moved {who(lives)} to the trash."
        self.noticed.emit(Notice(message, "plain", "Put back", lambda: self._trash_and_restore((), gesture.deleted)))

    def undo(self) -> None:
        if not self.chronicle.done:
            raise Refusal("There is nothing to undo at this table.")
        gesture = self.chronicle.done[-1]
        self._retrace(gesture, undo_together, self.chronicle.undo())
        self._trash_and_restore(gesture.created, gesture.deleted)
        self.acted.emit(f"Undid: {gesture.label}")

    def redo(self) -> None:
        if not self.chronicle.undone:
            raise Refusal("There is nothing to redo at this table.")
        gesture = self.chronicle.undone[-1]
        self._retrace(gesture, redo_together, self.chronicle.redo())
        self._trash_and_restore(gesture.deleted, gesture.created)
        self.acted.emit(gesture.label)

    def _retrace(
        self, gesture: Gesture, retrace: Callable[[list[Sheet[Any]], Gesture], list[Sheet[Any]]], then: Chronicle
    ) -> None:
        lives = self.library.sheets_with(gesture.characters)
        for live, sheet in zip(lives, retrace([live.sheet for live in lives], gesture), strict=True):
            live.become(sheet)
        self.roster.chronicle.become(then)

    def _trash_and_restore(self, going: Sequence[str], coming: Sequence[str]) -> None:
        for live in self.library.sheets_with(going):
            self.library.delete(live)
        for item in trashed() if coming else ():
            if item.subject in coming and item.subject not in self.library.by_id:
                self.library.restore(item)

    def _calendar(self, lives: Sequence[LiveSheet], seconds: int) -> dict[str, int]:
        """Only what passes for everyone moves it."""
        return {"clock": self.chronicle.clock + seconds} if len(lives) >= len(self.roster.playing) else {}

    def waiting(self, lives: Sequence[LiveSheet]) -> Waiting:
        def wait(seconds: int) -> bool:
            label = f"Wait {duration(seconds)}"
            return self.act(label, lives, lambda _: [Wait(seconds=seconds)], **self._calendar(lives, seconds))

        return Waiting(lambda: watched(lives), wait, self.noticed.emit)

    def next_turn(self, lives: Sequence[LiveSheet], **changes: Any) -> None:
        """Each takes a turn of their own game's length."""
        longest = max((live.sheet.game.turn_seconds for live in lives), default=0)

        def go() -> None:
            self.act("Next turn", lives, lambda _: [NextTurn()], **self._calendar(lives, longest), **changes)

        stops = [stop for sheet in watched(lives) if (stop := first_stop([sheet], sheet.game.turn_seconds))]
        if fatal := [stop for stop in stops if stop.death_in]:
            self.noticed.emit(Notice(f"Time has not moved. {fatal[0].why}", "crisis", "Go on", go))
            return
        go()
        if stops:
            self.noticed.emit(Notice(" ".join(stop.why for stop in stops[:3]), "crisis"))

    def end_scene(self, lives: Sequence[LiveSheet]) -> None:
        fight: dict[str, Any] = {"initiative": {}, "turn": ""} if self._calendar(lives, 0) else {}
        self.act("End the scene", lives, lambda _: [EndScene()], **fight)

    def end_session(self, lives: Sequence[LiveSheet]) -> None:
        session = self.chronicle.session + bool(self._calendar(lives, 0))
        if self.act("End the session", lives, lambda _: [EndSession()], session=session):
            self.noticed.emit(
                Notice(f"The session has ended for {who(lives)}. Once-a-session limits are reset.", "plain")
            )

    def set_initiative(self, live: LiveSheet, typed: str) -> None:
        others = {member: number for member, number in self.chronicle.initiative.items() if member != live.id}
        try:
            number = read_value("Initiative", typed, Initiative | None)
        except Refusal as refusal:
            self.noticed.emit(Notice(str(refusal)))
        else:
            self.act(f"Initiative of {live.name}", initiative=others if number is None else others | {live.id: number})

    def roll_initiative(self, lives: Sequence[LiveSheet]) -> None:
        fighting = [live for live in lives if not live.sheet.character.dead]
        rolls = {live: live.sheet.game.initiative(live.sheet.character, self.random) for live in fighting}
        numbers = {live.id: rolled.result for live, rolled in rolls.items() if rolled}
        self.act("Roll initiative", initiative=self.chronicle.initiative | numbers)
        if unrolled := [live for live, rolled in rolls.items() if not rolled]:
            self.noticed.emit(
                Notice(f"Type the initiative of {who(unrolled)}: their game has no roll for it.", "plain")
            )

    def pass_the_turn(self) -> None:
        """Down the initiative order. Coming round to the top again passes a turn for everyone."""
        playing, numbers = self.roster.playing, self.chronicle.initiative
        order = sorted((live for live in playing if live.id in numbers), key=lambda live: -numbers[live.id])
        if not (living := [live for live in order if not live.sheet.character.dead]):
            self.noticed.emit(Notice("Nobody has an initiative yet. Roll it, or type it in the first column."))
            return
        now = next((place for place, live in enumerate(order) if live.id == self.chronicle.turn), -1)
        if following := next((live for live in order[now + 1 :] if live in living), None):
            self.act(f"Turn of {following.name}", turn=following.id)
        else:
            self.next_turn(playing, turn=living[0].id)

    def arrange(self, label: str, shown: Sequence[LiveSheet]) -> None:
        """These in this order. Rows that are hidden keep their places."""
        moved, members = iter(shown), self.roster.members
        is_moved = set(shown)
        self.act(label, order=tuple((next(moved) if live in is_moved else live).id for live in members))
