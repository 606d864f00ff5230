"""Two players to measure the bot against. Both use its reader or its solver, and its mouse."""

from queue import Empty, SimpleQueue

from bot.board import Button, Position
from bot.player.knowledge import Knowledge
from bot.player.ports import Desktop
from bot.player.search import FoundBoard, capture
from bot.solver import Effort

_BETWEEN_CLICKS = 0.01
_BETWEEN_CAPTURES = 0.5
_MOST_ROUNDS = 200
_LONGEST_SILENCE = 5.0


def play_baseline(desktop: Desktop, found: FoundBoard) -> None:
    """Play as other screen bots do: flag and click what is certain, sleep, capture again."""
    calibration, first = found.cropped()
    reader = found.look.follow(calibration, first, fresh=False, menu_open=False)
    knowledge, clicked = _open_the_centre(found), set[Position]()
    for _ in range(_MOST_ROUNDS):
        desktop.sleep(_BETWEEN_CAPTURES)
        seen = reader.read(capture(desktop, found.monitor, found.region))
        if seen.ending:
            return
        knowledge.learn(seen.opened, seen.numbers)
        knowledge.deduce(Effort.COUNTING)
        for tiles, button in (knowledge.mines, Button.FLAG), (knowledge.to_dig, Button.DIG):
            for tile in sorted(tiles - clicked):
                clicked.add(tile)
                _click(found, tile, button)
                desktop.sleep(_BETWEEN_CLICKS)


def play_floor(found: FoundBoard, told: "SimpleQueue[dict[Position, int]]") -> None:
    """Play with no need to see: the referee tells each number the moment it is opened."""
    knowledge, clicked = _open_the_centre(found), set[Position]()
    while not knowledge.is_solved or knowledge.to_dig:
        waiting = knowledge.to_dig - clicked
        try:
            numbers = told.get(block=not waiting, timeout=_LONGEST_SILENCE)
        except Empty:
            if not waiting:
                return
            for tile in sorted(waiting, key=knowledge.unsettled_around, reverse=True)[:8]:
                clicked.add(tile)
                _click(found, tile, Button.DIG)
        else:
            knowledge.learn(numbers, numbers)
            knowledge.deduce(Effort.OVERLAPS if knowledge.to_dig - clicked else Effort.COUNTING)
            if not knowledge.to_dig:
                knowledge.deduce(Effort.COUNTING)


def _open_the_centre(found: FoundBoard) -> Knowledge:
    grid = found.shot.calibration.grid
    _click(found, (grid.columns // 2, grid.rows // 2), Button.DIG)
    return Knowledge(grid.columns, grid.rows, found.shot.board.total)


def _click(found: FoundBoard, tile: Position, button: Button) -> None:
    found.monitor.click(found.shot.calibration.grid.centre(tile), button)
