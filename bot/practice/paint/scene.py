"""How each tile of one game looks at each moment.

Each change is given with its time, so the picture can lag behind the game.
"""

import heapq
import itertools
import math
import random
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from bot.board import Board, Level, Position, Tile, neighbourhoods
from bot.practice.paint import looks, motion
from bot.practice.paint.looks import BLACK, WHITE, Colour, Theme, mix
from bot.practice.paint.pieces import Pieces
from bot.practice.rules.game import Changes

NEVER = math.inf
FADE_STEPS = 16


class TileLook(NamedTuple):
    """All that decides a tile's pixels."""

    ground: Colour
    mark: str = ""
    """A digit, "flag", "cross", "mine", or nothing."""
    ink: Colour = BLACK
    growth: float = 1
    edges: tuple[Position, ...] = ()
    """The steps, as (x, y), that lead from this tile to grass."""


def progress(elapsed: float, seconds: float, steps: int = FADE_STEPS) -> float:
    """From 0 to 1 in a few steps, so that a fade needs only a few different tiles."""
    return math.ceil(max(0, min(1, elapsed / seconds)) * steps) / steps


class Scene:
    def __init__(self, level: Level, theme: Theme, rng: random.Random, born: float) -> None:
        self.level, self.theme, self.born = level, theme, born
        self.pieces = Pieces(looks.tile_size(level), rng)
        self.counter = level.mines
        self.first_press = self.started = self.won = self.lost = self.card_due = NEVER
        self.menu_opened = self.menu_closed = -NEVER
        self._rng = rng
        self._neighbours = neighbourhoods(level.columns, level.rows)
        self._tiles = dict.fromkeys(self._neighbours, Tile.COVERED)
        self._grass = set(self._tiles)
        self._changed: dict[Position, float] = {}
        self._mine_colours: dict[Position, Colour] = {}
        self._lit: frozenset[Position] = frozenset()
        self._crossed: set[Position] = set()
        self._repaint_until: dict[Position, float] = {}
        self._schedule: list[tuple[float, int, Callable[[float], None]]] = []
        self._order = itertools.count()

    @property
    def ended(self) -> float:
        return min(self.won, self.lost)

    def show(self, changes: Changes, time: float) -> None:
        for position, tile in changes.items():
            self._run_at(time, partial(self._change, position, tile))

    def light(self, positions: Iterable[Position], time: float) -> None:
        """Light up these tiles, and no others."""
        self._run_at(time, partial(self._relight, frozenset(positions)))

    def win(self, board: Board, time: float) -> None:
        self.won, self.card_due = time, time + motion.WIN_CARD_START
        self._run_at(time, self._repaint_for_win)
        for flag in board.find(Tile.FLAG):
            self.show({flag: Tile.COVERED}, time + motion.FLAGS_OFF_START + self._row_delay(flag))
        for position in board.find(Tile.COVERED, Tile.FLAG):
            self.pieces.sow_flowers(position, time)

    def lose(self, board: Board, mines: frozenset[Position], time: float) -> None:
        self.lost = time
        hidden = [position for position in board.find(Tile.COVERED) if position in mines]
        self._rng.shuffle(hidden)
        for mine in hidden:
            time += self._rng.uniform(*motion.BLAST_GAP)
            self.show({mine: Tile.MINE}, time)
        self._run_at(time, partial(self._cross_out, set(board.find(Tile.FLAG)) - mines))
        self.card_due = time + motion.LOSS_CARD_GAP

    def advance(self, time: float) -> list[Position]:
        """Go on to that time, and return the tiles that may look different now."""
        while self._schedule and self._schedule[0][0] <= time:
            due, _, action = heapq.heappop(self._schedule)
            action(due)
        changing = self._repaint_until
        self._repaint_until = {at: until for at, until in changing.items() if until > time}
        return list(changing)

    def shake(self, time: float) -> tuple[float, float]:
        """How far the field is out of place, in CSS pixels."""
        age = time - (self.lost if self.lost <= time else self.started)
        if not 0 <= age < motion.SHAKE_SECONDS:
            return 0, 0
        reach, rng = motion.SHAKE_REACH * (1 - age / motion.SHAKE_SECONDS), random.Random(age)
        return rng.uniform(-reach, reach), rng.uniform(-reach, reach)

    def seconds(self, time: float) -> int:
        """What the timer shows."""
        return int(max(0, min(looks.LONGEST_TIME, min(time, self.ended) - self.started)))

    def look(self, position: Position, time: float) -> TileLook:
        if position in self._mine_colours:
            return self._mine_look(position, time)
        if position in self._grass:
            return self._grass_look(position, time)
        return self._dirt_look(position, time)

    def _grass_look(self, position: Position, time: float) -> TileLook:
        ground = self._grass_colour(position)
        if time >= self.won:
            flash = 1 - progress(time - self.won, motion.FLASH_SECONDS)
            ground = mix(ground, WHITE, motion.FLASH_WHITE * flash)
        elif position in self._lit:
            ground = mix(ground, WHITE, looks.HOVER_WHITE)
        if self._tiles[position] is Tile.COVERED:
            return TileLook(ground)
        if position in self._crossed:
            return TileLook(ground, "cross")
        age = time - self._changed[position]
        growth = progress(age, motion.PLANTING_SECONDS, motion.PLANTING_FRAMES)
        return TileLook(ground, "flag", growth=growth)

    def _mine_look(self, position: Position, time: float) -> TileLook:
        colour = self._mine_colours[position]
        fresh = 1 - progress(time - self._changed[position], motion.MINE_FADE_SECONDS)
        core = mix(colour, BLACK, looks.MINE_DISC_BLACK)
        return TileLook(mix(colour, WHITE, motion.MINE_WHITE * fresh), "mine", core)

    def _dirt_look(self, position: Position, time: float) -> TileLook:
        (column, row), number = position, self._tiles[position].number
        ground, ink = self.theme.dirt[(column + row) % 2], BLACK
        if number:
            ink = looks.DIGIT_COLOURS[number - 1]
            ground = mix(ground, WHITE, looks.HOVER_WHITE) if position in self._lit else ground
        if time >= self.won:
            age = time - self.won - motion.WATER_START - self._row_delay(position)
            water, depth = looks.WATER[(column + row) % 2], progress(age, motion.WATER_SECONDS)
            ground, ink = mix(ground, water, depth), mix(ink, water, depth)
        grass = [other for other in self._neighbours[position] if other in self._grass]
        edges = tuple([(x - column, y - row) for x, y in grass])
        return TileLook(ground, str(number or ""), ink, 1, edges)

    def _grass_colour(self, position: Position) -> Colour:
        return self.theme.grass[sum(position) % 2]

    def _row_delay(self, position: Position) -> float:
        return motion.SWEEP_SECONDS * position[1] / self.level.rows

    def _run_at(self, time: float, action: Callable[[float], None]) -> None:
        heapq.heappush(self._schedule, (time, next(self._order), action))

    def _repaint(self, positions: Iterable[Position], until: float) -> None:
        """Have the tiles repainted in every frame up to the first one after that time."""
        for position in positions:
            if self._repaint_until.get(position, -NEVER) < until:
                self._repaint_until[position] = until

    def _change(self, position: Position, tile: Tile, time: float) -> None:
        if self._tiles[position] is Tile.FLAG:
            self.counter += time < self.won
            self.pieces.throw("flag", looks.FLAG_RED, position, time)
        self._tiles[position], self._changed[position] = tile, time
        self._repaint([position], time)
        if tile is Tile.FLAG:
            self.counter -= 1
            self._repaint([position], time + motion.PLANTING_SECONDS)
        elif tile is Tile.MINE:
            self._blast(position, time)
        elif tile is not Tile.COVERED:
            self._uncover(position, time)

    def _uncover(self, position: Position, time: float) -> None:
        self._grass.discard(position)
        self._repaint([at for at in self._neighbours[position] if at not in self._grass], time)
        self.pieces.throw("square", self._grass_colour(position), position, time)

    def _blast(self, mine: Position, time: float) -> None:
        self._mine_colours[mine] = colour = self._rng.choice(looks.MINE_COLOURS)
        self._repaint([mine], time + motion.MINE_FADE_SECONDS)
        self.pieces.scatter_confetti(colour, mine, time)
        self.pieces.throw("square", self._grass_colour(mine), mine, time, motion.BLAST_UP_SPEED)

    def _relight(self, lit: frozenset[Position], time: float) -> None:
        self._repaint(self._lit ^ lit, time)
        self._lit = lit

    def _repaint_for_win(self, time: float) -> None:
        self._repaint(self._grass, time + motion.FLASH_SECONDS)
        water_done = time + motion.WATER_START + motion.SWEEP_SECONDS + motion.WATER_SECONDS
        self._repaint(self._tiles.keys() - self._grass, water_done)

    def _cross_out(self, wrong_flags: set[Position], time: float) -> None:
        self._crossed = wrong_flags
        self._repaint(wrong_flags, time)
