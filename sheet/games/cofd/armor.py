"""What armor does to a hit, by the base game's rules."""

from sheet.games.cofd.track import BASHING, LETHAL, SPECIAL
from sheet.games.cofd.traits import Traits

Amounts = dict[int, int]  # points of each severity


def through_armor(wearer: Traits, hit: Amounts, firearm: bool, piercing: int) -> Amounts:
    """Ballistic armor turns a bullet's Lethal to Bashing, then general armor takes points off, worst first."""
    ballistic = wearer.ballistic_armor if firearm else 0
    general = max(0, wearer.armor - max(0, piercing - ballistic))
    softened = min(hit[LETHAL], max(0, ballistic - piercing))
    left = {SPECIAL: hit[SPECIAL], LETHAL: hit[LETHAL] - softened, BASHING: hit[BASHING] + softened}
    for severity, amount in left.items():
        left[severity], general = max(0, amount - general), max(0, general - amount)
    if hit[LETHAL] and not any(left.values()):
        left[BASHING] = 1  # a weapon's blow always bruises
    return left
