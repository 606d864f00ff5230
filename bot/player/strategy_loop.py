"""A `PlayLoop` in which the user's own strategy chooses the tiles."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.board import Board, Position
from bot.errors import InputError
from bot.player.loop import Phase, PlayLoop
from bot.player.moves import Action, Decision, Outcome, Setup
from bot.player.planner import dig_through_flag
from bot.solver import Effort

ChooseTiles = Callable[[Board, int], Sequence[Position]]
"""From a board and its mine total to covered tiles, in the order in which to dig them."""


class StrategyLoop(PlayLoop):
    """The strategy is shown only still boards that are wholly read.

    A click on a lost game could start the next. So no click follows one on a tile that may be a
    mine until that tile shows its number.
    """

    def __init__(self, setup: Setup, choose: ChooseTiles) -> None:
        super().__init__(setup)
        if setup.total is None:
            raise InputError("A strategy needs the mine total, and none is shown. Give --mines N.")
        self._choose, self._total = choose, setup.total
        self._chosen: list[Position] = []

    def _open(self) -> Decision:
        self.phase, self._is_unopened = Phase.PLAYING, False
        return self._ask()

    def _choose_clicks(self) -> Decision:
        known, sent, seen = self.known, self._sent, self._seen
        known.deduce(Effort.COUNTING)
        self._chosen = [at for at in self._chosen if not (at in known.opened or at in sent.pending)]
        if known.guessed <= known.numbers.keys() and (actions := self._next_digs()):
            self._progress_at = seen.time
            return Decision(actions, by_strategy=True)
        if seen.pointer_hides_numbers and (aside := self._move_aside()):
            return Decision((aside,))
        if not seen.at_rest:
            return Decision()
        if sent.pending or self._chosen or self._is_cleared():
            return self._wait_for_tiles()
        if known.opened - known.numbers.keys():
            return self._wait_for_digits()
        return self._ask() if seen.is_consistent() else Decision(outcome=Outcome.CONTRADICTED)

    def _ask(self) -> Decision:
        """It may think for long, so its tiles are dug on the next picture."""
        board = replace(self.known.board(), total=self._total)
        self._chosen = list(self._choose(board, self._total.count))
        return Decision()

    def _next_digs(self) -> tuple[Action, ...]:
        """One tile a picture, since each may flood the next."""
        known, sent = self.known, self._sent
        if not (self._chosen and sent.pending.room):
            return ()
        # The first dig goes through the game's tutorial picture.
        if not self._seen.is_clickable(tile := self._chosen[0]) and known.opened:
            return ()
        if tile not in known.safe:
            if sent.pending:  # Those may win the game.
                return ()
            known.guessed.add(tile)
        return dig_through_flag(tile, sent)

    def _is_cleared(self) -> bool:
        return self.known.is_solved and not self.known.to_dig
