"""Judges the click that lost a game, by the position just before it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum

from bot.board import Board, Position, State, Tile
from bot.coach.advice import Advice, advise
from bot.coach.boards import with_tiles
from bot.coach.marks import Marks, marks_for
from bot.coach.phrases import place
from bot.coach.reveal import Reveal
from bot.coach.situation import Situation
from bot.errors import InputError
from bot.solver import ImpossibleBoardError, analyse
from bot.solver.totals import total_for

CLEARLY_WORSE = 0.05
"""A guess is poor if its chance of a mine is more than this above the best guess's."""

_ROUNDING = 1e-9

_MOST_HIDDEN = 0.2
"""The share of the tiles that may be unreadable. Confetti hides fewer, and a score card more."""


class Verdict(Enum):
    MISTAKE = "mistake"
    NEEDLESS_GUESS = "needless guess"
    POOR_GUESS = "poor guess"
    BAD_LUCK = "bad luck"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Review:
    before: Advice
    """The advice that the coach would have given instead."""
    tile: Position | None
    """The fatal tile, if it can be told."""
    tile_is_in_doubt: bool = False
    """It is only the one mine in view, and others may be hidden."""

    @property
    def verdict(self) -> Verdict:
        before, tile = self.before, self.tile
        if tile is None or self.position_is_gone:
            return Verdict.UNKNOWN
        if tile in before.analysis.mines:
            return Verdict.MISTAKE
        if before.analysis.safe:
            return Verdict.NEEDLESS_GUESS
        if self.hides_too_much or self.turns_on_the_total:
            return Verdict.UNKNOWN
        excess = before.risk(tile) - before.risk(self.best_guess or tile)
        return Verdict.POOR_GUESS if excess > CLEARLY_WORSE + _ROUNDING else Verdict.BAD_LUCK

    @property
    def position_is_gone(self) -> bool:
        """Some games open every tile on a loss, which leaves no trace of what the player saw."""
        return self.before.state is State.LOST

    @property
    def turns_on_the_total(self) -> bool:
        """Whether no guess was needed, or this one was hopeless, if the assumed total is true."""
        supposed = self.before.supposed
        return bool(supposed and (supposed.analysis.safe or self.tile in supposed.analysis.mines))

    @property
    def hides_too_much(self) -> bool:
        """What can be read may prove a move safe, but not that there was none."""
        board = self.before.board
        return len(board.find(Tile.UNKNOWN)) > _MOST_HIDDEN * board.columns * board.rows

    @property
    def is_fifty_fifty(self) -> bool:
        return any(self.tile in tiles for tiles in self.before.fifty_fifties)

    @property
    def best_guess(self) -> Position | None:
        """The guess to compare with, if one was needed.

        A true 50/50 has to be risked some time, so it is never poor. But nor does it excuse
        other risks as high as its own.
        """
        before, guess = self.before, self.before.analysis.guess
        if guess and self.is_fifty_fifty:
            return self.tile
        if any(guess in tiles for tiles in before.fifty_fifties):
            return min(before.board.find(Tile.COVERED, Tile.FLAG), key=before.risk)
        return guess

    @property
    def marks(self) -> Marks:
        move = marks_for(self.before, Reveal.MOVE)
        guess = None if self.verdict is Verdict.BAD_LUCK else self.best_guess
        return replace(move, fatal=self.tile, guess=guess)

    def as_json(self) -> dict[str, object]:
        before = self.before
        return {
            "verdict": self.verdict.value,
            "tile": self.tile,
            "probability": None if self.position_is_gone else self.tile and before.risk(self.tile),
            "safe": sorted(before.analysis.safe),
            "guess": self.best_guess,
            "exact": before.analysis.exact and not before.board.find(Tile.UNKNOWN),
            "total": before.total,
            "total_assumed": before.total_is_assumed,
            "board": before.board.lines,
            "steps": before.steps_as_json(before.first_move),
        }


def review_loss(lost: Situation, mines: int | None = None, at: Position | None = None) -> Review:
    """Review a lost game, or with `at` the position before the loss. Raises InputError."""
    shown = lost.board.find(Tile.MINE)
    if lost.state is State.WON:
        raise InputError("This game is won, so there is no loss to review.")
    if not (shown or at or lost.state is State.LOST):
        raise InputError(
            "This game is not lost: it shows no mine. Use `hint` for the next move, "
            "or name the tile that lost it with --at COLUMN,ROW."
        )
    if at:
        _check_may_be_fatal(at, lost)
    tile = at or lost.fatal or (shown[0] if len(shown) == 1 and not lost.loss_was_watched else None)
    if shown and not lost.board.find(Tile.COVERED):
        return Review(advise(lost.board, mines, State.LOST), tile)
    known_mines = [*shown, tile] if tile else shown
    board = _without_a_refuted_total(lost.board, known_mines)
    before = advise(with_tiles(board, dict.fromkeys(known_mines, Tile.COVERED)), mines)
    if tile and tile in before.analysis.safe:
        raise InputError(
            f"{place(tile)} cannot have been a mine: the numbers prove it safe. "
            "Check the board, its mine total and --at."
        )
    is_in_doubt = not (at or lost.fatal) and bool(lost.board.find(Tile.UNKNOWN))
    return Review(before, tile, is_in_doubt)


def _without_a_refuted_total(board: Board, known_mines: list[Position]) -> Board:
    """The mines that a loss shows may prove the assumed total wrong."""
    if (total := total_for(board)) and not total.is_certain:
        with suppress(ImpossibleBoardError):  # Then the total is not to blame.
            if not analyse(with_tiles(board, dict.fromkeys(known_mines, Tile.MINE))).total:
                return replace(board, total=None, custom=True)
    return board


def _check_may_be_fatal(tile: Position, lost: Situation) -> None:
    board, (column, row) = lost.board, tile
    if not (0 <= column < board.columns and 0 <= row < board.rows):
        raise InputError(
            f"{place(tile)} is off the board. Give --at COLUMN,ROW, "
            f"from 0,0 at the top left to {board.columns - 1},{board.rows - 1}."
        )
    is_covered = board[tile] in (Tile.COVERED, Tile.FLAG)
    if board[tile].number is not None or (is_covered and board.find(Tile.MINE)):
        raise InputError(
            f"{place(tile)} shows no mine. Give --at COLUMN,ROW, counted from 0 at the top left."
        )
