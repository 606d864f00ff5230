"""Two players to measure the bot against. Both use its reader or its solver, and its mouse."""

from queue import Empty, SimpleQueue

import numpy as np

from bot.board import Position
from bot.player.knowledge import Knowledge
from bot.player.ports import Button, Desktop
from bot.player.search import Sighting, cropped
from bot.solver import Effort
from bot.vision.overview import Overview
from bot.vision.tracker import News, Tracker

_BETWEEN_CLICKS = 0.01
_BETWEEN_CAPTURES = 0.5
_MOST_ROUNDS = 200
_LONGEST_SILENCE = 5.0


def play_baseline(desktop: Desktop, sighting: Sighting) -> None:
    """Play as other screen bots do: flag and click what is certain, sleep, capture again."""
    (calibration, first), knowledge = cropped(sighting), _open_the_centre(sighting)
    tracker, clicked = Tracker(calibration, first.pixels.shape), set[Position]()
    for _ in range(_MOST_ROUNDS):
        desktop.sleep(_BETWEEN_CAPTURES)
        pixels = np.ascontiguousarray(sighting.monitor.capture(sighting.region))
        if Overview(pixels, calibration.grid, calibration.palette).ending(tracker.opened):
            return
        knowledge.learn(tracker.see(pixels))
        knowledge.deduce(Effort.COUNTING)
        for tiles, button in (knowledge.solver.mines, Button.FLAG), (knowledge.to_dig, Button.DIG):
            for tile in sorted(tiles - clicked):
                clicked.add(tile)
                _click(sighting, tile, button)
                desktop.sleep(_BETWEEN_CLICKS)


def play_floor(sighting: Sighting, told: "SimpleQueue[dict[Position, int]]") -> None:
    """Play with no need to see: the referee tells each number the moment it is opened."""
    knowledge, clicked = _open_the_centre(sighting), set[Position]()
    while not knowledge.is_solved or knowledge.to_dig:
        waiting = knowledge.to_dig - clicked
        try:
            numbers = told.get(block=not waiting, timeout=_LONGEST_SILENCE)
        except Empty:
            if not waiting:
                return
            for tile in sorted(waiting, key=knowledge.doubts_around, reverse=True)[:8]:
                clicked.add(tile)
                _click(sighting, tile, Button.DIG)
        else:
            knowledge.learn(News(list(numbers), numbers))
            knowledge.deduce(Effort.OVERLAPS if knowledge.to_dig - clicked else Effort.COUNTING)
            if not knowledge.to_dig:
                knowledge.deduce(Effort.COUNTING)


def _open_the_centre(sighting: Sighting) -> Knowledge:
    grid = sighting.shot.calibration.grid
    _click(sighting, (grid.columns // 2, grid.rows // 2), Button.DIG)
    return Knowledge(grid.columns, grid.rows, sighting.shot.mines)


def _click(sighting: Sighting, tile: Position, button: Button) -> None:
    sighting.monitor.click(sighting.shot.calibration.grid.centre(tile), button)
