"""Counts the guesses of one game that were not needed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.coach.judgement import Judgement
from bot.coach.phrases import counted, listed
from bot.coach.steps import Pattern


@dataclass(frozen=True)
class Tally:
    missed: Counter[Pattern]
    """For each needless guess, the pattern that would have spared it."""

    @classmethod
    def of(cls, moves: Iterable[Judgement]) -> "Tally":
        return cls(Counter(filter(None, (move.missed for move in moves))))

    def words(self) -> str:
        if not self.missed:
            return "No needless guess was seen in this game."
        patterns = [
            f"{pattern.value}{f' ({count} times)' if count > 1 else ''}"
            for pattern, count in self.missed.most_common()
        ]
        guesses = counted(self.missed.total(), "needless guess")
        return f"This game had {guesses}. You missed: {listed(patterns)}."

    def as_json(self) -> dict[str, object]:
        missed = {pattern.value: count for pattern, count in self.missed.items()}
        return {"needless_guesses": self.missed.total(), "patterns_missed": missed}
