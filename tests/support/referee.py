"""Checks everything that the player believes against the in-memory game's truth.

`python -m tests.support.referee FIRST LAST` plays those seeds on Hard.
"""

import sys
from collections import Counter

from bot.board import GOOGLE_LEVELS, Tile
from bot.player.events import LoopBegan, Stepped
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop


class Referee:
    """A listener that fails on the first misread tile, false deduction or false mine total."""

    def __init__(self, desktop):
        self.desktop, self.events, self.guesses = desktop, [], []
        self._total = None

    def __call__(self, event):
        if not isinstance(event, Stepped):
            self.events.append(event)
            self._total = event.setup.total if isinstance(event, LoopBegan) else self._total
            return
        game = self.desktop.game
        if self._total and any(action.button for action in event.decision.actions):
            assert not self._total.is_certain or self._total.count == game.level.mines
        if guess := event.decision.guess:
            self.guesses.append(guess.position)
        if game.fatal:
            assert game.fatal in self.guesses, "a move that was called safe hit a mine"
            return
        for deduction in event.decision.deductions:
            assert not deduction.safe & game.mines
            assert deduction.mines <= game.mines
        if event.seen.opened or event.seen.numbers:
            for tile, seen in event.known().tiles():
                if seen.number is not None:
                    assert seen is game[tile], f"{tile} was misread"
                elif seen is Tile.UNKNOWN:
                    assert game[tile].number is not None, f"{tile} is not open"


def play_refereed(desktop, options=None, games=1):
    session = Session(desktop, options or Options(), Referee(desktop))
    results = [session.play_game() for _ in range(games)]
    assert [game.state.value for game in desktop.games[-games:]] == [
        finished.result.value for finished in results
    ]
    return results


if __name__ == "__main__":
    endings = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        (finished,) = play_refereed(PracticeDesktop(GOOGLE_LEVELS["hard"], seed=seed))
        endings[finished.result.value, "after a guess" if finished.guesses else "by logic"] += 1
    print(dict(endings))
