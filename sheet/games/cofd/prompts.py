"""How to ask for each roll or choice that can be due."""

from sheet.engine.character import Due
from sheet.engine.display import Choice, NumberAnswer, Prompt
from sheet.engine.words import counted, slug
from sheet.games.cofd.character import Person
from sheet.games.cofd.conditions import StayConscious
from sheet.games.cofd.dice import roll_pool
from sheet.games.cofd.penalties import condition_sources
from sheet.games.cofd.trauma import RESULT_NAMES, BreakingPoint, LoseIntegrity, PhantomRoll, Result


def _stay_conscious(person: Person) -> Prompt:
    dice = person.stamina + sum(amount for _, amount in condition_sources(person))
    pool = counted(dice, "die", "dice") if dice > 0 else "a chance die"
    answer = NumberAnswer("Successes", StayConscious, lambda random: roll_pool(random, dice).rolled)
    return Prompt("Stay conscious", f"Roll Stamina ({pool}), with no wound penalty.", answer)


def _with_conditions(result: Result, *names: str) -> Choice:
    beat = result == "dramatic"
    choices = [Choice(f"Take {name}", BreakingPoint(result, slug(name), beat)) for name in names]
    return Choice(RESULT_NAMES[result], more=(*choices, Choice("No Condition", BreakingPoint(result, beat=beat))))


def _breaking_point(due: Due) -> Prompt:
    mild = ("Shaken", "Insensate", "Beaten Down") if due.subject == "stress" else ("Guilty", "Shaken", "Spooked")
    choices = (
        Choice("Exceptional", BreakingPoint("exceptional", beat=True)),
        _with_conditions("success", *mild),
        _with_conditions("failure", "Guilty", "Shaken", "Spooked"),
        _with_conditions("dramatic", "Broken", "Fugue", "Madness"),
    )
    return Prompt("Breaking point", due.reason, choices=choices)


def prompt(person: Person, due: Due) -> Prompt | None:
    match due.action:
        case "stay-conscious":
            return _stay_conscious(person)
        case "breaking-point":
            return _breaking_point(due)
        case "phantom-roll":
            choices = tuple(Choice(name, PhantomRoll(result)) for result, name in RESULT_NAMES.items())
            return Prompt("Phantom injury", f"{due.reason} Roll a breaking point.", choices=choices)
        case "lose-integrity":
            return Prompt("Integrity", due.reason, choices=(Choice("Lose a dot", LoseIntegrity()),), dismiss="Keep it")
    return None
