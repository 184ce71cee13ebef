"""What the table's buttons would do to a selection, and what to say before they do."""

from collections.abc import Sequence
from typing import Any

from sheet.engine.action import Action
from sheet.engine.chronicle import act_together
from sheet.engine.display import Choice, Hit
from sheet.engine.refusal import Refusal
from sheet.engine.sheet import Sheet
from sheet.engine.summary import health_text
from sheet.engine.words import listed, sentences
from sheet.ui.live_sheet import LiveSheet
from sheet.ui.previews import Preview
from sheet.ui.table.storyteller import ActionsFor, who

MOST_PREVIEWED = 60


def games_of(lives: Sequence[LiveSheet]) -> list[Any]:
    return list(dict.fromkeys(live.sheet.game for live in lives))


def hits_of(lives: Sequence[LiveSheet]) -> dict[str, Hit]:
    """By key, across their games. Healing comes last."""
    hits = [hit for game in games_of(lives) for hit in game.hits]
    return {hit.key: hit for hit in sorted(hits, key=lambda hit: hit.mark is None)}


def hitting(key: str, amount: int) -> ActionsFor:
    def actions(sheet: Sheet[Any]) -> list[Action[Any]]:
        for hit in sheet.game.hits:
            if hit.key == key:
                return [hit.action(amount)]
        keys = listed((f"{hit.key} for {hit.label}" for hit in sheet.game.hits), "and")
        raise Refusal(f"{key} means nothing in {sheet.game.title}, which has {keys}.")

    return actions


def _leaves(choices: Sequence[Choice], path: str = "") -> dict[str, Action[Any]]:
    found: dict[str, Action[Any]] = {}
    for choice in choices:
        found |= (
            {path + choice.label: choice.action} if choice.action else _leaves(choice.more, f"{path}{choice.label}: ")
        )
    return found


def rests_of(lives: Sequence[LiveSheet]) -> list[str]:
    return list(dict.fromkeys(label for game in games_of(lives) for label in _leaves(game.rests)))


def resting(label: str) -> ActionsFor:
    def actions(sheet: Sheet[Any]) -> list[Action[Any]]:
        if action := _leaves(sheet.game.rests).get(label):
            return [action]
        raise Refusal(f"{sheet.game.title} has no “{label}”.")

    return actions


def group_preview(lives: Sequence[LiveSheet], actions_for: ActionsFor) -> Preview:
    if not lives:
        return Preview("Select some rows first.", "warning")
    if len(lives) > MOST_PREVIEWED:
        return Preview(f"For {who(lives)}.")
    try:
        results = act_together([live.sheet for live in lives], actions_for, "preview")
    except Refusal as refusal:
        return Preview(str(refusal).removesuffix(" Nobody was changed."), "warning")
    states: dict[str, list[LiveSheet]] = {}
    for live, after in zip(lives, results, strict=True):
        game, before = after.game, live.sheet.character
        if after.character.dead and not before.dead:
            states.setdefault("dead", []).append(live)
        elif game.glance(after.character).state != game.glance(before).state:
            states.setdefault(game.glance(after.character).state.lower(), []).append(live)
        elif health_text(game, after.character) != health_text(game, before):
            states.setdefault(f"still {game.glance(before).state.lower()}", []).append(live)
    killed = states.pop("dead", [])
    rest = "; ".join(f"{who(group)} {state}" for state, group in states.items())
    words = sentences(f"This would kill {who(killed)}." if killed else "", rest and f"Then: {rest}.")
    return Preview(words or "No track would change.", "death" if killed else "plain")
