"""Judges the digs of one game, whether each was seen or only the positions between them."""

from collections.abc import Collection, Mapping

from bot.board import Board, Position
from bot.coach.advice import Advice, advise
from bot.coach.boards import dug, numbers_of
from bot.coach.judgement import Judgement, Verdict
from bot.solver import Solver


class MoveLog:
    """Its methods raise InputError for a position that no layout fits."""

    def __init__(self, mines: int | None = None) -> None:
        self.moves: list[Judgement] = []
        self.latest: Advice | None = None
        """What this proves safe stays so, which spares most moves an analysis of their own."""
        self._mines = mines

    def judge(self, board: Board, tile: Position) -> Judgement:
        return Judgement(self._advice_on(board, [tile]), tile)

    def add_between(self, board: Board, after: Board) -> None:
        """A quick player makes several moves between two rests, in an order that is not seen.

        So the kindest order is assumed: every proved tile first.
        """
        numbers = numbers_of(after)
        while new := {at: numbers[at] for at in sorted(numbers.keys() - numbers_of(board).keys())}:
            advice = self._advice_on(board, new)
            proved = [at for at in new if at in advice.analysis.safe]
            tile = min(proved, key=new.__getitem__) if proved else _kindest_guess(advice, new)
            self.moves.append(Judgement(advice, tile))
            board = dug(board, tile, numbers)

    def _advice_on(self, board: Board, tiles: Collection[Position]) -> Advice:
        latest = self.latest
        if not latest or (latest.analysis.safe.isdisjoint(tiles) and latest.board != board):
            latest = self.latest = advise(board, self._mines)
        return latest


def _kindest_guess(advice: Advice, new: Mapping[Position, int]) -> Position:
    """Of the tiles from which logic leads to the most others, the one that was best to try."""

    def rashness(tile: Position) -> tuple[bool, bool, float, bool]:
        is_good = Judgement(advice, tile).verdict is Verdict.GOOD_GUESS
        return not is_good, bool(new[tile]), advice.risk(tile), tile != advice.tile

    leads: dict[Position, set[Position]] = {}
    for tile in sorted(new, key=rashness):
        if not any(tile in others for others in leads.values()):
            leads[tile] = _proved_from(tile, advice, new)
    return max(leads, key=lambda tile: len(leads[tile]))


def _proved_from(guess: Position, advice: Advice, new: Mapping[Position, int]) -> set[Position]:
    """The new tiles that need no further guess."""
    board, reached = advice.board, {guess}
    solver = Solver(board.columns, board.rows, advice.analysis.total)
    shown = numbers_of(board) | {guess: new[guess]}
    while shown and len(reached) < len(new):
        for at, number in shown.items():
            solver.learn(at, number)
        solver.deduce_all()
        shown = {at: new[at] for at in new.keys() & solver.safe}
        reached |= shown.keys()
    return reached
