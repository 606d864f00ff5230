"""The rules: what digging, flagging and chording do to a board."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.board import Board, Level, Position, State, Tile, neighbourhoods
from bot.practice.rules.dealing import Rules
from bot.practice.rules.series import Series

Changes = dict[Position, Tile]
"""The tiles that a move changed, with what they show now."""


@dataclass(frozen=True)
class Dealer:
    """A seed's series of boards, the same in memory and on the page."""

    seed: int = 0
    no_guess: bool = False

    def deal(self, level: Level, number: int, first: Position) -> frozenset[Position]:
        """The mines of the series' game with that number, from 0, when opened at `first`."""
        return Series(level, Rules.GOOGLE, self.seed, self.no_guess).deal(number, first)


class Minefield:
    """One game. Its mines are laid at the first dig, by `lay_mines(first)`."""

    def __init__(self, level: Level, lay_mines: Callable[[Position], frozenset[Position]]) -> None:
        self.level = level
        self.state = State.FRESH
        self.mines: frozenset[Position] = frozenset()
        self.fatal: Position | None = None
        self.neighbours = neighbourhoods(level.columns, level.rows)
        self._lay_mines = lay_mines
        self._tiles = dict.fromkeys(self.neighbours, Tile.COVERED)
        self._left_to_open = len(self._tiles) - level.mines

    def __getitem__(self, position: Position) -> Tile:
        return self._tiles[position]

    def board(self) -> Board:
        """What a player sees, animation aside. A loss shows only the mine that was hit."""
        columns, rows = range(self.level.columns), range(self.level.rows)
        return Board(tuple("".join(self[x, y].value for x in columns) for y in rows))

    def dig(self, position: Position) -> Changes:
        if self.state.is_over or self[position] is not Tile.COVERED:
            return {}
        unflagged = self._begin(position) if self.state is State.FRESH else {}
        return unflagged | self._open([position])

    def flag(self, position: Position) -> Changes:
        """Plant a flag, or take it off."""
        toggled = {Tile.COVERED: Tile.FLAG, Tile.FLAG: Tile.COVERED}.get(self[position])
        if self.state.is_over or toggled is None:
            return {}
        self._tiles[position] = toggled
        return {position: toggled}

    def chord(self, position: Position) -> Changes:
        """Dig around a number that has as many flags beside it, right or wrong."""
        around = self.neighbours[position]
        flags = sum(self[other] is Tile.FLAG for other in around)
        if self.state.is_over or not flags or self[position].number != flags:
            return {}
        return self._open(around)

    def _begin(self, first: Position) -> Changes:
        self.mines = self._lay_mines(first)
        self.state = State.PLAYING
        unflagged = {at: Tile.COVERED for at, tile in self._tiles.items() if tile is Tile.FLAG}
        self._tiles |= unflagged
        return unflagged

    def _open(self, positions: Iterable[Position]) -> Changes:
        opened: Changes = {}
        waiting = list(positions)
        while waiting and not self.state.is_over:
            position = waiting.pop()
            if self[position] is Tile.COVERED:
                opened[position] = self._uncover(position)
                if opened[position] is Tile.BLANK:
                    waiting += self.neighbours[position]
        return opened

    def _uncover(self, position: Position) -> Tile:
        self._tiles[position] = self.under(position)
        self._left_to_open -= 1
        if position in self.mines:
            self.state, self.fatal = State.LOST, position
        elif not self._left_to_open:
            self.state = State.WON
        return self[position]

    def under(self, position: Position) -> Tile:
        if position in self.mines:
            return Tile.MINE
        return Tile.showing(len(self.mines.intersection(self.neighbours[position])))
