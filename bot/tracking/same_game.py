"""Decides whether a later reading is of the same game: for play, the coach and replays alike."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from bot.board import Board, State, Tile

# Each is the share of the known numbers that one game's later picture may deny in that way.
_MOST_MISREAD = 0.2  # Under confetti, or in a torn frame.
_MOST_COVERED_AGAIN = 0.5  # By an undo, or under flying tiles.

_COVERED = (Tile.COVERED, Tile.FLAG)


class GameShown(Protocol):
    @property
    def board(self) -> Board: ...

    @property
    def state(self) -> State: ...


@dataclass(frozen=True)
class KnownGame:
    """Fits `GameShown`, for a game that is put together from many pictures."""

    board: Board
    state: State


class Continuity(Enum):
    GOES_ON = auto()
    ENDED = auto()
    NEW_GAME = auto()
    OTHER_GRID = auto()

    @property
    def is_same_game(self) -> bool:
        return self in (Continuity.GOES_ON, Continuity.ENDED)


def continuity(earlier: GameShown, later: GameShown) -> Continuity:
    """What has become of the earlier game, wherever on the screen the later one is."""
    old, new = earlier.board, later.board
    if (old.columns, old.rows) != (new.columns, new.rows):
        return Continuity.OTHER_GRID
    if old.cut_edges or new.cut_edges:
        return Continuity.NEW_GAME  # Two crops of one size may show different places.
    state = earlier.state if _hides_the_shown_mines(old, later) else later.state
    cannot_change = earlier.state.is_over or state is State.FRESH
    if (cannot_change and state is not earlier.state) or _denies_numbers(old, later):
        return Continuity.NEW_GAME
    return Continuity.ENDED if state.is_over else Continuity.GOES_ON


def _hides_the_shown_mines(old: Board, later: GameShown) -> bool:
    """Under confetti, a lost game can look as if it went on."""
    return {later.board[at] for at in old.find(Tile.MINE)} == {Tile.UNKNOWN}


def _denies_numbers(old: Board, later: GameShown) -> bool:
    new = later.board
    pairs = [(tile, new[at]) for at, tile in old.tiles() if tile.number is not None]
    legible = sum(now is not Tile.UNKNOWN for _, now in pairs)
    covered = sum(now in _COVERED for _, now in pairs)
    if later.state is State.WON:
        # The digits may fade, but each covered tile is a mine. If there are too many for that,
        # some are a window of their colour.
        mines = old.total.count if old.total else len(pairs)
        return len(new.find(*_COVERED)) <= mines and covered > _MOST_MISREAD * len(pairs)
    misread = legible - covered - sum(now is was for was, now in pairs)
    shares = misread / max(1, legible), covered / max(1, len(pairs))
    return shares[0] / _MOST_MISREAD + shares[1] / _MOST_COVERED_AGAIN > 1
