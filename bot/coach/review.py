"""Finds the click that lost a game, and the position just before it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.board import Board, Position, State, Tile
from bot.coach.advice import advise
from bot.coach.boards import check_on_board, with_tiles
from bot.coach.groups import LETTERS
from bot.coach.judgement import Judgement, Verdict
from bot.coach.phrases import place
from bot.coach.proof import last_first
from bot.coach.situation import Situation
from bot.coach.step_json import steps_as_json
from bot.errors import InputError
from bot.solver import ImpossibleBoardError, analyse
from bot.solver.totals import total_for


@dataclass(frozen=True)
class Review(Judgement):
    tile_is_in_doubt: bool = False
    """It is only the one mine in view, and others may be hidden."""
    candidates: Mapping[str, Position] = field(default_factory=dict)
    """While the tile is unknown: the shown mines that it may be, by their letters."""

    def picked(self, letter: str) -> "Review | None":
        """The review of that candidate, if there is one."""
        tile = self.candidates.get(letter) or self.candidates.get(letter.upper())
        return Review(self.before, tile) if tile else None

    def as_json(self) -> dict[str, object]:
        before, verdict = self.before, self.verdict
        steps = last_first(self.proof) if verdict is Verdict.MISTAKE else self.proof
        return {
            "verdict": "bad luck" if verdict is Verdict.GOOD_GUESS else verdict.value,
            "tile": self.tile,
            **({"candidates": self.candidates} if self.candidates else {}),
            "probability": None if self.position_is_gone else self.tile and before.risk(self.tile),
            "safe": sorted(before.analysis.safe),
            "guess": self.best_guess,
            "exact": before.analysis.exact and not before.board.find(Tile.UNKNOWN),
            "total": before.total,
            "total_assumed": before.total_is_assumed,
            "board": before.board.lines,
            "steps": steps_as_json(steps, before.board),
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
    return Review(before, tile, is_in_doubt, {} if tile else _candidates(lost.board))


def _candidates(lost: Board) -> dict[str, Position]:
    """If letters are short, they go to the mines where opened and covered tiles meet."""

    def unlikeliness(mine: Position) -> tuple[bool, bool]:
        around = [lost[tile] for tile in lost.neighbours(mine)]
        return all(tile.number is None for tile in around), Tile.COVERED not in around

    mines = lost.find(Tile.MINE)
    likeliest = sorted(mines, key=unlikeliness)[: len(LETTERS)]
    return dict(zip(LETTERS, sorted(likeliest, key=mines.index), strict=False))


def _without_a_refuted_total(board: Board, known_mines: list[Position]) -> Board:
    """The mines that a loss shows may prove the assumed total wrong."""
    if (total := total_for(board)) and not total.is_certain:
        with suppress(ImpossibleBoardError):  # Then the total is not to blame.
            if not analyse(with_tiles(board, dict.fromkeys(known_mines, Tile.MINE))).total:
                return replace(board, total=None, custom=True)
    return board


def _check_may_be_fatal(tile: Position, lost: Situation) -> None:
    board = lost.board
    check_on_board(tile, board)
    is_covered = board[tile] in (Tile.COVERED, Tile.FLAG)
    if board[tile].number is not None or (is_covered and board.find(Tile.MINE)):
        raise InputError(
            f"{place(tile)} shows no mine. Give --at COLUMN,ROW, counted from 0 at the top left."
        )
