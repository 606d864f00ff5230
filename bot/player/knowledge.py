"""What the screen has shown of a game, with all that follows from it."""

from bot.board import Position, neighbourhoods
from bot.solver import Deduction, Effort, Solver
from bot.vision.tracker import News


class Knowledge:
    def __init__(self, columns: int, rows: int, mines: int | None) -> None:
        self.solver = Solver(columns, rows, mines)
        self.has_total = mines is not None
        self.neighbours = neighbourhoods(columns, rows)
        self.numbers: dict[Position, int] = {}
        self.opened: set[Position] = set()
        self.gambled: set[Position] = set()

    def learn(self, news: News) -> None:
        """Raises ImpossibleBoardError if the news cannot be true."""
        self.opened.update(news.opened)
        self.numbers.update(news.numbers)
        for tile in news.opened:
            # A mine fades in through the colour of dirt, so only its number clears a guess.
            if tile not in self.gambled:
                self.solver.learn_safe(tile)
        for tile, number in news.numbers.items():
            self.solver.learn(tile, number)

    def deduce(self, effort: Effort) -> list[Deduction]:
        """Everything that follows with that much effort."""
        found: list[Deduction] = []
        while more := self.solver.deduce(effort):
            found += more
        return found

    @property
    def to_dig(self) -> set[Position]:
        """Safe tiles that have not been seen open."""
        return self.solver.safe - self.opened

    @property
    def unread(self) -> list[Position]:
        """Opened tiles whose number is still needed."""
        return [tile for tile in self.opened.difference(self.numbers) if self.doubts_around(tile)]

    def will_open(self, tile: Position | None) -> bool:
        """Whether it is open, or about to be."""
        return tile in self.opened or tile in self.solver.safe or tile in self.gambled

    def doubts_around(self, tile: Position) -> int:
        """How many neighbours may or may not be mines. With none, its number tells nothing."""
        safe, mines, numbers = self.solver.safe, self.solver.mines, self.numbers
        return sum(
            other not in numbers and other not in safe and other not in mines
            for other in self.neighbours[tile]
        )

    def mines_around(self, tile: Position) -> list[Position]:
        return [other for other in self.neighbours[tile] if other in self.solver.mines]

    @property
    def is_solved(self) -> bool:
        settled = len(self.numbers) + len(self.solver.safe) + len(self.solver.mines)
        return settled == len(self.neighbours)
