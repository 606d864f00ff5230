"""The best that any reader of pixels could do for the bot's planner.

A twin of the page's game holds the truth. A number is told in the first picture that shows any
pixel of its ink, a blank in the first that shows any of its dirt, and nothing else is checked.
"""

from collections.abc import Iterator

import numpy as np

from bot.board import Button, Position, State, Tile
from bot.looks.google import Google
from bot.practice.rules.game import Changes, Minefield
from bot.vision.google.colour_table import ColourKind, colour_kinds
from bot.vision.google.sampler import Sampler
from bot.vision.observation import Observation, Reader
from calibration.google.calibrated import GoogleCalibration
from calibration.pixels import Frame


class FloorLook(Google):
    """Takes the next twin for each game."""

    def __init__(self, twins: Iterator[Minefield]) -> None:
        self._twins = twins

    def follow(
        self, calibration: GoogleCalibration, first: Frame, *, fresh: bool, menu_open: bool
    ) -> Reader:
        until_first_dig = super().follow(calibration, first, fresh=fresh, menu_open=menu_open)
        return FloorReader(until_first_dig, calibration, first, next(self._twins))


class FloorReader:
    def __init__(
        self, until_first_dig: Reader, calibration: GoogleCalibration, first: Frame, twin: Minefield
    ) -> None:
        self._until_first_dig, self._twin = until_first_dig, twin
        self._palette = calibration.palette
        self._sampler = Sampler(calibration.grid, first.pixels.shape)
        self._unshown: Changes = {}
        self._opened: set[Position] = set()
        self._flags: frozenset[Position] = frozenset()

    def read(self, frame: Frame) -> Observation:
        if self._twin.state is State.FRESH:
            return self._until_first_dig.read(frame)
        if self._twin.state.is_over:
            return Observation(frame.time, ending=self._twin.state)
        opened, flags = [], set()
        numbers: dict[Position, int] = {}
        for at, has_dirt, has_ink in self._showing(frame):
            tile = self._unshown[at]
            if tile is Tile.FLAG and has_ink:
                flags.add(at)
            elif tile.number is not None and has_dirt:
                opened += [] if at in self._opened else [at]
                numbers |= {at: tile.number} if has_ink or not tile.number else {}
        for at in (*numbers, *flags):
            del self._unshown[at]
        self._opened.update(opened)
        self._flags |= flags
        return Observation(
            frame.time,
            changed=bool(opened or numbers or flags),
            at_rest=not self._unshown,
            opened=opened,
            numbers=numbers,
            flags=self._flags,
        )

    def expect(self, tile: Position | None, button: Button | None) -> None:
        if tile and button is Button.FLAG:
            self._unshown |= self._twin.flag(tile)
        elif tile and button:
            self._unshown |= self._twin.dig(tile)
            self._unshown |= self._twin.chord(tile) if button is Button.CHORD else {}

    def _showing(self, frame: Frame) -> list[tuple[Position, bool, bool]]:
        """For each tile that has yet to show, whether any dirt shows, and any ink or flag."""
        tiles = np.array([y * self._twin.level.columns + x for x, y in self._unshown], np.intp)
        kinds = colour_kinds(self._sampler.windows(frame.pixels, tiles), self._palette)
        has_dirt = kinds.max(axis=(1, 2), initial=0) >= ColourKind.LIT_DIRT
        has_ink = kinds.min(axis=(1, 2), initial=ColourKind.DIRT) < ColourKind.MIXED_GROUND
        return list(zip(self._unshown, has_dirt.tolist(), has_ink.tolist(), strict=True))
