"""What moves over the field: flying grass and flags, confetti and flowers."""

import math
import random
from typing import NamedTuple

from bot.board import Position
from bot.practice.paint import motion
from bot.practice.paint.looks import MINE_COLOURS, Colour

Range = tuple[float, float]


class Piece(NamedTuple):
    """One of `art.PIECES` at its start, which decides its whole path. Sizes are in tiles."""

    outline: str
    colour: Colour
    born: float
    x: float
    y: float
    size: float
    growth: float
    full_size: float = 1
    side_speed: float = 0
    up_speed: float = 0
    spin: float = 0
    gravity: float = 0

    @property
    def dies(self) -> float:
        return self.born - self.size / self.growth if self.growth < 0 else math.inf


class Pieces:
    """The pieces over a field whose tiles are `tile` CSS pixels wide."""

    def __init__(self, tile: int, rng: random.Random) -> None:
        self._tile = tile
        self._rng = rng
        self._pieces: list[tuple[float, Piece]] = []

    def alive(self, time: float) -> list[Piece]:
        """The pieces to draw, oldest first. Time must not go back."""
        self._pieces = [entry for entry in self._pieces if entry[0] > time]
        return [piece for _, piece in self._pieces if piece.born <= time]

    def throw(
        self,
        outline: str,
        colour: Colour,
        position: Position,
        time: float,
        up_speed: Range = motion.UP_SPEED,
        size: Range = motion.GRASS_SIZE,
        growth: float = motion.GRASS_GROWTH,
    ) -> None:
        draw = self._rng.uniform
        x, y = ((index + 0.5) * self._tile for index in position)
        piece = Piece(
            *(outline, colour, time, x, y, draw(*size), growth),
            side_speed=draw(*motion.SIDE_SPEED),
            up_speed=draw(*up_speed),
            spin=draw(*motion.SPIN),
            gravity=motion.GRAVITY,
        )
        self._pieces.append((piece.dies, piece))

    def scatter_confetti(self, colour: Colour, position: Position, time: float) -> None:
        size, growth = motion.CONFETTI_SIZE, motion.CONFETTI_GROWTH
        for _ in range(motion.CONFETTI_PER_MINE):
            self.throw("confetti", colour, position, time, size=size, growth=growth)

    def sow_flowers(self, position: Position, time: float) -> None:
        draw = self._rng.uniform
        for _ in range(motion.FLOWERS_PER_TILE):
            x, y = ((index + draw(*motion.FLOWER_PLACE)) * self._tile for index in position)
            colour, born = self._rng.choice(MINE_COLOURS), time + draw(*motion.FLOWER_START)
            full_size = draw(*motion.FLOWER_SIZE)
            flower = Piece("flower", colour, born, x, y, 0, motion.FLOWER_GROWTH, full_size)
            self._pieces.append((flower.dies, flower))
