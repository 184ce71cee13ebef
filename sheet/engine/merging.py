"""Two copies of one character, brought together by their revisions. No clock is consulted."""

from typing import Any

from msgspec.structs import replace

from sheet.engine.actions.traits import Assignments
from sheet.engine.commands import action_type
from sheet.engine.refusal import Refusal
from sheet.engine.sheet import REVISION_LIMIT, Revision, Sheet, Step, random_id


class Conflict(Refusal):
    """Both copies changed in ways that only a person can choose between."""

    def __init__(self, cause: str, theirs: Sheet[Any]) -> None:
        super().__init__(f"{theirs.character.name} was also changed elsewhere, and {cause}")
        self.theirs = theirs


def _steps_since(sheet: Sheet[Any], ancestor: Revision) -> tuple[Step, ...] | None:
    """None if the history does not lead on from there, because a shared step has been undone."""
    ids = ["", *(step.id for step in sheet.done)]
    if ancestor.step in ids:
        return sheet.done[ids.index(ancestor.step) :]
    amended = (index for index, step in enumerate(sheet.done) if ancestor.step.startswith(step.burst))
    return next((sheet.done[index:] for index in amended), None)


def _edited(sheet: Sheet[Any], steps: tuple[Step, ...]) -> set[str]:
    """What these steps set outright. Done twice, one would silently wipe out the other."""
    things: set[str] = set()
    for step in steps:
        for action in step.actions:
            kind = action_type(sheet.game, str(action.get("do")))
            if issubclass(kind, Assignments):
                things.update(action.get("values", ()))
            elif kind.sets_outright:
                things.update(step.before)
    return things


def _without_what_they_undid(ours: Sheet[Any], theirs: Sheet[Any], ancestor: Revision) -> Revision:
    """Where their history leaves ours: the ancestor, or earlier if they undid shared steps."""
    if _steps_since(theirs, ancestor) is not None:
        return ancestor
    their_ids = {step.id for step in theirs.done}
    return Revision(ancestor.id, next((step.id for step in reversed(ours.done) if step.id in their_ids), ""))


def _replayed(ours: Sheet[Any], theirs: Sheet[Any], ancestor: Revision) -> Sheet[Any]:
    our_steps = _steps_since(ours, ancestor)
    if our_steps is None:
        raise Conflict("a step that both copies had was undone here.", theirs)
    their_steps = _steps_since(theirs, _without_what_they_undid(ours, theirs, ancestor)) or ()
    our_ids, their_ids = {step.id for step in ours.done}, {step.id for step in theirs.done}
    only_ours = tuple(step for step in our_steps if step.id not in their_ids)
    only_theirs = tuple(step for step in their_steps if step.id not in our_ids)
    merged = replace(theirs, pictures={**theirs.pictures, **ours.pictures})
    try:
        for step in only_ours:
            merged = merged.replay(step)
        clashes = _edited(ours, only_ours) & _edited(theirs, only_theirs)
    except Refusal as refusal:
        raise Conflict(f"a change made here no longer fits. {refusal}", theirs) from None
    if lost := sorted(key for key in clashes if getattr(merged.character, key, 1) != getattr(theirs.character, key, 0)):
        raise Conflict(f"both changed the same thing: {lost[0].replace('_', ' ')}.", theirs)
    return merged


def superseding(sheet: Sheet[Any], other: Sheet[Any]) -> Sheet[Any]:
    """`sheet`, marked as newer than both itself and `other`."""
    known = {revision.id for revision in sheet.revisions}
    theirs = [revision for revision in other.revisions if revision.id not in known][-REVISION_LIMIT // 2 :]
    latest = Revision(random_id(), sheet.revisions[-1].step)
    return replace(sheet, revisions=(*sheet.revisions, *theirs, latest)[-REVISION_LIMIT:])


def reconcile(ours: Sheet[Any], theirs: Sheet[Any]) -> Sheet[Any]:
    """The newer copy or, if both have changed, theirs with our own steps replayed on it."""
    if ours.id != theirs.id or ours.game is not theirs.game:
        raise Refusal(f"The file of {ours.character.name} now holds another character, {theirs.character.name}.")
    if ours.descends_from(theirs):
        return ours
    if theirs.descends_from(ours):
        return theirs
    their_revisions = {revision.id for revision in theirs.revisions}
    ancestor = next((revision for revision in reversed(ours.revisions) if revision.id in their_revisions), None)
    if ancestor is None:
        raise Conflict("the two copies have no recent past in common.", theirs)
    return superseding(_replayed(ours, theirs, ancestor), ours)
