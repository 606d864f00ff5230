"""What the saved games show."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from math import ceil
from typing import NamedTuple

from bot.board import NAME_OF_LEVEL, Level
from bot.coach.steps import Pattern

RECENT_GAMES = 100
"""The chart and the next drill go by these, since older ones say little of a player today."""

_MOST_PERIODS = 10
_FIRST_DRILL = Pattern.ONE_ONE


class SavedGame(NamedTuple):
    ended: int
    won: bool
    missed: list[Pattern]
    """One for each needless guess."""


class Period(NamedTuple):
    """Some games in a row."""

    until: date
    games: int
    wins: int
    missed: Counter[Pattern]

    @classmethod
    def of(cls, games: Sequence[SavedGame]) -> "Period":
        wins = sum(game.won for game in games)
        return cls(date.fromtimestamp(games[-1].ended), len(games), wins, _missed_in(games))

    def as_json(self) -> dict[str, object]:
        counts = {"until": self.until.isoformat(), "games": self.games, "wins": self.wins}
        return counts | _misses_as_json(self.missed)


@dataclass(frozen=True)
class Progress:
    games: int = 0
    wins: int = 0
    recent: Sequence[SavedGame] = ()
    """Oldest first."""
    best_times: Mapping[Level, float] = field(default_factory=dict)

    @property
    def missed(self) -> Counter[Pattern]:
        return _missed_in(self.recent)

    @property
    def next_drill(self) -> Pattern:
        return max(self.missed, key=self.missed.__getitem__, default=_FIRST_DRILL)

    @property
    def periods(self) -> list[Period]:
        """Oldest first. Only that one may be shorter than the others."""
        size = ceil(len(self.recent) / _MOST_PERIODS) or 1
        ends = reversed(range(len(self.recent), 0, -size))
        return [Period.of(self.recent[max(0, end - size) : end]) for end in ends]

    def as_json(self) -> dict[str, object]:
        return {
            "games": self.games,
            "wins": self.wins,
            **_misses_as_json(self.missed),
            "periods": [period.as_json() for period in self.periods],
            "next_drill": self.next_drill.value,
            "best_times": {level_name(level): best for level, best in self.best_times.items()},
        }


def level_name(level: Level) -> str:
    return NAME_OF_LEVEL.get((level.columns, level.rows, level.mines), str(level))


def _missed_in(games: Sequence[SavedGame]) -> Counter[Pattern]:
    """Latest first, so that of two patterns that were missed as often, the later one wins."""
    return Counter(pattern for game in reversed(games) for pattern in game.missed)


def _misses_as_json(missed: Counter[Pattern]) -> dict[str, object]:
    patterns = {pattern.value: count for pattern, count in missed.most_common()}
    return {"needless_guesses": missed.total(), "patterns_missed": patterns}
