"""Pools of ten-sided dice."""

from random import Random

from msgspec import Struct

from sheet.engine.dice import Rolled

SUCCESS_FROM = 8
EXCEPTIONAL = 5


class PoolRoll(Struct, frozen=True):
    chains: tuple[tuple[int, ...], ...]  # each die, followed by its re-rolls
    chance: bool

    @property
    def successes(self) -> int:
        return sum(face >= (10 if self.chance else SUCCESS_FROM) for chain in self.chains for face in chain)

    @property
    def dramatic(self) -> bool:
        return self.chance and self.chains[0][-1] == 1

    @property
    def rolled(self) -> Rolled:
        dice = "  ".join("→".join(map(str, chain)) for chain in self.chains)
        return Rolled(self.successes, f"chance die: {dice}" if self.chance else dice)


def roll_pool(random: Random, dice: int, again: int = 10, rote: bool = False) -> PoolRoll:
    """A face of `again` or more rolls again. Rote rolls each failed die once more. Under one die is a chance die."""
    chance = dice < 1
    chains = []
    for _ in range(max(1, dice)):
        chain = [random.randint(1, 10)]
        if rote and (1 < chain[0] < 10 if chance else chain[0] < SUCCESS_FROM):
            chain.append(random.randint(1, 10))
        while not chance and chain[-1] >= again:
            chain.append(random.randint(1, 10))
        chains.append(tuple(chain))
    return PoolRoll(tuple(chains), chance)
