"""A character in a few lines of plain text."""

from sheet.engine.character import C
from sheet.engine.display import marks_of
from sheet.engine.game import Game
from sheet.engine.words import clock_time, dotted, sentences


def health_text(game: Game[C], character: C) -> str:
    return game.glance(character).reading or marks_of(game.track.boxes(character))


def due_titles(game: Game[C], character: C) -> list[str]:
    return [prompt.title for due in character.due if (prompt := game.prompt(character, due))]


def summary(game: Game[C], character: C) -> str:
    glance = game.glance(character)
    lines = [
        dotted(character.name, game.title, clock_time(character.clock)),
        dotted(health_text(game, character), glance.penalty),
        sentences(f"{glance.state}.", game.outlook(game, character)),
    ]
    if conditions := game.conditions(character):
        lines.append(f"Conditions: {', '.join(shown.name for shown in conditions)}")
    if due := due_titles(game, character):
        lines.append(f"Due: {', '.join(due)}")
    return "\n".join(lines)
