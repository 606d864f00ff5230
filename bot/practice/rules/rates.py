"""Win rates, and how far chance may have moved them."""

from dataclasses import dataclass
from math import sqrt

Z_95 = 1.96
"""So many standard deviations either side of a mean hold 95% of a normal distribution."""


@dataclass(frozen=True)
class WinRate:
    """How many games were played, and how many of them won."""

    games: int
    won: int

    @property
    def win_rate(self) -> float:
        return self.won / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the rate, which stays accurate near 0% and 100%."""
        z, games, won = Z_95, self.games, self.won
        centre = (won + z**2 / 2) / (games + z**2)
        reach = z * sqrt(won * (games - won) / games + z**2 / 4) / (games + z**2)
        return max(0.0, centre - reach), min(1.0, centre + reach)


def paired_interval(only_one: int, only_other: int, games: int) -> tuple[float, float]:
    """The 95% interval of one player's rate less another's, from the boards that only one won.

    It is Bonett and Price's: a made-up win for each keeps it honest when they seldom differ.
    """
    one, other = (only_one + 1) / (games + 2), (only_other + 1) / (games + 2)
    reach = Z_95 * sqrt((one + other - (one - other) ** 2) / (games + 2))
    return max(-1.0, one - other - reach), min(1.0, one - other + reach)
