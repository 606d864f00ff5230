"""What the screen has shown of a game, with all that follows from it."""

from collections.abc import Container, Iterable, Mapping, Set

from bot.board import Board, MineTotal, Position, Tile, neighbourhoods
from bot.solver import Deduction, Effort, Guess, Solver
from bot.solver.rules import Clue


class Knowledge:
    """The numbers seen, and the mines and safe tiles that they prove."""

    def __init__(self, columns: int, rows: int, total: MineTotal | None) -> None:
        self.columns, self.rows, self._total = columns, rows, total
        self.total_is_certain = total is not None and total.is_certain
        self._solver = Solver(columns, rows, total)
        self.neighbours = neighbourhoods(columns, rows)
        self.numbers: dict[Position, int] = {}
        self.opened: set[Position] = set()
        self.guessed: set[Position] = set()
        self.mines: Set[Position] = self._solver.mines
        self.safe: Set[Position] = self._solver.safe
        """Safe tiles, open or not, whose number has not been read."""

    def learn(self, opened: Iterable[Position], numbers: Mapping[Position, int]) -> None:
        """Raises ImpossibleBoardError if this cannot be true."""
        self.numbers.update(numbers)
        for tile in opened:
            self.opened.add(tile)
            # A mine can look like an opened tile at first, so only its number clears a guess.
            if tile not in self.guessed:
                self._solver.learn_safe(tile)
        for tile, number in numbers.items():
            self._solver.learn(tile, number)

    def deduce(self, effort: Effort) -> list[Deduction]:
        """Everything that follows with that much effort."""
        return self._solver.deduce_all(effort)

    def best_guess(self, barred: Set[Position] = frozenset()) -> Guess:
        return self._solver.guess(barred=frozenset(self.safe | barred))

    @property
    def unsettled(self) -> Set[Position]:
        """The tiles that may or may not be mines."""
        return self.neighbours.keys() - self.numbers.keys() - self.safe - self.mines

    @property
    def to_dig(self) -> Set[Position]:
        """Safe tiles that have not been seen open."""
        return self.safe - self.opened

    @property
    def unread(self) -> list[Position]:
        """Opened tiles whose number is still needed."""
        return [
            tile
            for tile in (self.opened | self.guessed).difference(self.numbers)
            if tile in self.guessed or self.unsettled_around(tile)
        ]

    @property
    def frontier(self) -> list[Position]:
        """The numbers that still say something."""
        return [tile for tile, n in self.numbers.items() if n and self.unsettled_around(tile)]

    @property
    def mines_unproved(self) -> int | None:
        return self._total.count - len(self.mines) if self._total else None

    @property
    def is_solved(self) -> bool:
        return len(self.numbers) + len(self.safe) + len(self.mines) == len(self.neighbours)

    def will_open(self, tile: Position | None) -> bool:
        """Whether it is open, or about to be."""
        return tile in self.opened or tile in self.safe or tile in self.guessed

    def unsettled_around(self, tile: Position) -> list[Position]:
        """The neighbours that may or may not be mines. With none, its number tells nothing."""
        safe, mines, numbers = self.safe, self.mines, self.numbers
        return [
            other
            for other in self.neighbours[tile]
            if other not in numbers and other not in safe and other not in mines
        ]

    def clues_on(self, tiles: Iterable[Position]) -> list[Clue]:
        """What the numbers beside these unsettled tiles still ask for."""
        numbers = {at for tile in tiles for at in self.neighbours[tile] if at in self.numbers}
        return [
            Clue(
                at,
                frozenset(self.unsettled_around(at)),
                self.numbers[at] - len(self.mines_around(at)),
            )
            for at in sorted(numbers)
        ]

    def mines_around(self, tile: Position) -> list[Position]:
        return [other for other in self.neighbours[tile] if other in self.mines]

    def is_blank(self, tile: Position) -> bool:
        """Whether this safe tile is known to touch no mine, be it open or not."""
        if tile in self.numbers:
            return not self.numbers[tile]
        safe, numbers = self.safe, self.numbers
        return all(other in safe or other in numbers for other in self.neighbours[tile])

    def with_floods(self, tiles: Iterable[Position], flags: Container[Position]) -> set[Position]:
        """These tiles, and the covered ones that are sure to open with them."""
        reached = set(tiles)
        waiting = list(reached)
        while waiting:
            if self.is_blank(tile := waiting.pop()):
                for other in self.neighbours[tile]:
                    if other not in reached and other not in self.opened and other not in flags:
                        reached.add(other)
                        waiting.append(other)
        return reached

    def board(self, flags: Container[Position] = ()) -> Board:
        """What has been seen. An opened tile whose number has not shown yet is unknown."""

        def mark(tile: Position) -> str:
            if tile in self.numbers:
                return Tile.showing(self.numbers[tile]).value
            covered = Tile.FLAG if tile in flags else Tile.COVERED
            return (Tile.UNKNOWN if tile in self.opened else covered).value

        columns, rows = range(self.columns), range(self.rows)
        return Board(tuple("".join(mark((x, y)) for x in columns) for y in rows))
