"""What is known of one game, and what follows from it, kept up to date move by move."""

from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from bot.board import Edge, MineTotal, Position, Source
from bot.errors import InputError
from bot.solver.beyond import neighbourhoods_past
from bot.solver.clash import ImpossibleBoardError, find_clash
from bot.solver.frontier import Frontier
from bot.solver.guessing import TACTICS, Guess, Tactic, best_guess
from bot.solver.odds import Odds, find_odds
from bot.solver.rules import NO_TILES, Clue, Deduction, Reason, Rule, Tiles, overlap, single
from bot.solver.stuck_game import StuckGame


class Effort(IntEnum):
    """How costly a kind of reasoning may be used."""

    SINGLES = 1
    OVERLAPS = 2
    COUNTING = 3


class Risks(NamedTuple):
    """The chance of a mine on each tile that shows no number."""

    by_tile: dict[Position, float]
    exact: bool
    """False for estimates, and for chances that rest on an assumed total."""
    total: MineTotal | None
    """The total that they rest on. An assumed one that no layout fits is dropped."""


class Solver:
    """Reasons about a grid whose mine total is proved, assumed or unknown.

    An assumed total guides `risks` and `guess`, and nothing else.

    `safe` holds the tiles known to be safe whose number has not been learnt, and `mines` the
    proved mines. After an `ImpossibleBoardError`, start again with a new solver. Beyond each cut
    edge it reasons about one more line of tiles.
    """

    def __init__(
        self,
        columns: int,
        rows: int,
        total: MineTotal | None,
        cut_edges: frozenset[Edge] = frozenset(),
    ) -> None:
        self._size, self._cut_edges = (columns, rows), cut_edges
        self._neighbours = neighbourhoods_past(columns, rows, cut_edges)
        self._frontier = Frontier(self._neighbours, self._clash)
        self.safe, self.mines = self._frontier.safe, self._frontier.mines
        self._total = total
        self._proved_total = total.count if total and total.is_certain else None
        self._numbers: dict[Position, int] = {}
        self._told: dict[Position, bool] = {}  # Whether the caller said that a tile is a mine.
        self._counted = False
        self._odds: Odds | None = None

    def learn(self, position: Position, number: int) -> None:
        """Take in that an opened tile shows that number. A 0 makes its neighbours safe."""
        if position in self._numbers:
            if self._numbers[position] != number:
                raise ImpossibleBoardError([position])
            return
        if position not in self.safe:
            self.learn_safe(position)
        self.safe.remove(position)
        self._numbers[position] = number
        if not number and self.mines.isdisjoint(neighbours := self._neighbours[position]):
            self._settle(self._frontier.unsettled.intersection(neighbours), mine=False)
        elif self._frontier.add(position, number):
            self._odds, self._counted = None, False

    def learn_safe(self, position: Position) -> None:
        """Take in that a tile holds no mine, though its number is unread."""
        self._tell(position, mine=False)

    def learn_mine(self, position: Position) -> None:
        """Take in that a tile shows a mine."""
        self._tell(position, mine=True)

    def deduce(self, effort: Effort = Effort.COUNTING) -> list[Deduction]:
        """Return what newly follows, using a costlier rule only while no safe tile is found."""
        found = self._apply_singles()
        if effort >= Effort.OVERLAPS and not _frees_a_tile(found):
            found += self._apply_overlaps()
        if effort >= Effort.COUNTING and not _frees_a_tile(found):
            found += self._apply_counting()
        return found

    def deduce_all(self, effort: Effort = Effort.COUNTING) -> list[Deduction]:
        """Deduce until nothing more follows with that much effort."""
        deductions: list[Deduction] = []
        while found := self.deduce(effort):
            deductions += found
        return deductions

    def odds(self) -> Odds:
        """The risks of the tiles that are neither known to be safe nor proved mines.

        They use no assumed total, so what is certain by them is proved.
        """
        if self._odds is None:
            left = None if self._proved_total is None else self._proved_total - len(self.mines)
            unsettled = frozenset(self._frontier.unsettled)
            try:
                self._odds = find_odds(self._frontier.clues(), unsettled, left)
            except ImpossibleBoardError as error:
                raise self._clash(error.numbers) from None
        return self._odds

    def risks(self) -> Risks:
        if supposing := self._supposing():
            return Risks(supposing.risks().by_tile, exact=False, total=self._total)
        odds = self.odds()
        by_tile = odds.risks() | dict.fromkeys(self.safe, 0.0) | dict.fromkeys(self.mines, 1.0)
        return Risks(by_tile, odds.exact, None if self._proved_total is None else self._total)

    def guess(self, barred: Tiles = NO_TILES, tactics: Sequence[Tactic] = TACTICS) -> Guess:
        """The tile, other than those barred, that gives the best chance of winning the game."""
        self.deduce_all()
        if self.safe - barred:
            return Guess(min(self.safe - barred), risk=0.0, exact=True)
        if self._frontier.unsettled <= barred:
            raise InputError("No tile is left to dig. Start a new game.")
        # If the assumed total leaves nothing to dig but the game goes on, it was wrong.
        supposing = self._supposing()
        if supposing and (supposing.safe | supposing._frontier.unsettled) - barred:
            return supposing.guess(barred, tactics)._replace(exact=False)
        return best_guess(StuckGame(self.odds(), self._neighbours, barred), tactics)

    def _supposing(self) -> "Solver | None":
        """A solver that takes the assumed total for true, if there is one and some layout fits."""
        if self._total is None or self._total.is_certain:
            return None
        solver = Solver(*self._size, MineTotal(self._total.count, Source.USER), self._cut_edges)
        try:
            for position, number in self._numbers.items():
                solver.learn(position, number)
            for position, mine in self._told.items():
                solver._tell(position, mine=mine)
            solver.deduce_all()
        except ImpossibleBoardError:
            return None
        return solver

    def _tell(self, position: Position, *, mine: bool) -> None:
        if position not in self._neighbours:
            raise InputError(f"{list(position)} is off the board. Count from [0, 0], top left.")
        self._told[position] = mine
        if position in self._frontier.unsettled:
            self._settle([position], mine=mine)
        elif (position in self.mines) != mine:
            raise self._clash(self._numbers.keys() & self._neighbours[position])

    def _clash(self, suspects: Collection[Position]) -> ImpossibleBoardError:
        """The error to raise, naming numbers that clash even with nothing deduced."""
        shown = {}
        for position, number in self._numbers.items():
            covered = [tile for tile in self._neighbours[position] if tile not in self._numbers]
            told_mines = sum(self._told.get(tile, False) for tile in covered)
            untold = frozenset(tile for tile in covered if tile not in self._told)
            shown[position] = Clue(position, untold, number - told_mines)
        return ImpossibleBoardError(find_clash(suspects, shown))

    def _settle(self, tiles: Collection[Position], *, mine: bool) -> None:
        if tiles:
            self._odds, self._counted = None, False
            self._frontier.settle(tiles, mine=mine)

    def _apply(self, deduction: Deduction) -> Deduction:
        self._settle(deduction.safe, mine=False)
        self._settle(deduction.mines, mine=True)
        return deduction

    def _apply_singles(self) -> list[Deduction]:
        found, frontier = [], self._frontier
        while frontier.singles:
            position = frontier.singles.popleft()
            if position in frontier.around and (deduction := single(frontier.clue(position))):
                found.append(self._apply(deduction))
        return found

    def _apply_overlaps(self) -> list[Deduction]:
        found, frontier = [], self._frontier
        while frontier.overlaps:
            position = frontier.overlaps.pop()
            if position in frontier.around and (deduction := self._find_overlap(position)):
                frontier.overlaps.add(position)
                found += [self._apply(deduction), *self._apply_singles()]
        return found

    def _find_overlap(self, position: Position) -> Deduction | None:
        frontier = self._frontier
        around, needs = frontier.around, frontier.needs
        nearby = {other for tile in around[position] for other in frontier.numbers_beside[tile]}
        for other in nearby - {position}:
            for high, low in ((position, other), (other, position)):
                # Most pairs fail this test of `overlap`, so it is made before any clue is built.
                if needs[high] - needs[low] == len(around[high] - around[low]) and (
                    deduction := overlap(frontier.clue(high), frontier.clue(low))
                ):
                    return deduction
        return None

    def _apply_counting(self) -> list[Deduction]:
        if self._counted:
            return []
        self._counted = True
        return [self._apply(deduction) for deduction in list(_certainties(self.odds()))]


def _frees_a_tile(deductions: list[Deduction]) -> bool:
    return any(deduction.safe for deduction in deductions)


def _certainties(odds: Odds) -> Iterator[Deduction]:
    """What each part proves by itself, then what takes the mine total as well."""
    safe, mines = odds.certain()
    for part in odds.parts if safe or mines else ():
        tallies = list(zip(part.groups, part.mined, strict=True))
        never = frozenset(tile for group, mined in tallies if not any(mined) for tile in group)
        always = frozenset(
            tile for group, mined in tallies if mined == part.layouts for tile in group
        )
        if never or always:
            numbers = tuple(sorted(clue.position for clue in part.clues))
            yield Deduction(never, always, Reason(Rule.COUNTING, numbers))
            safe -= never
            mines -= always
    if safe or mines:
        yield Deduction(frozenset(safe), frozenset(mines), Reason(Rule.MINE_TOTAL, ()))
