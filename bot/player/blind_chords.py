"""Decides which tiles to chord before their number has been read.

The game chords a number only if the flags around it match it, and otherwise does nothing. So
while every flag is on a proved mine, a chord anywhere is safe, and the game applies the
single-number rule for us a round early. A right click that is dropped or doubled only leaves
fewer flags, which is safe too.
"""

from math import comb

from bot.board import Position
from bot.player.knowledge import Knowledge

_SECONDS_SAVED = 0.05
"""By a chord that works. A digit takes longer to show, but not every one holds up the game."""

_USUAL_RISK = 0.2  # That a tile beside no number is a mine.


def is_worth_chording(tile: Position, known: Knowledge, seconds: float) -> bool:
    """Whether the time that a chord may save exceeds the seconds that it and its flags take."""
    return _chance_of_chord(tile, known) * _SECONDS_SAVED > seconds


def _chance_of_chord(tile: Position, known: Knowledge) -> float:
    """Roughly how likely it is that this tile touches no mine but the proved ones."""
    unsettled = set(known.unsettled_around(tile))
    if not unsettled:
        return 0.0
    chance, unconstrained = 1.0, set(unsettled)
    for clue in known.clues_on(unsettled):
        outside = len(clue.tiles - unsettled)
        if clue.mines > outside:
            return 0.0
        if unconstrained & clue.tiles:
            chance *= comb(outside, clue.mines) / comb(len(clue.tiles), clue.mines)
            unconstrained -= clue.tiles
    return chance * (1 - _USUAL_RISK) ** len(unconstrained)
