"""A player to measure the bot against. It uses the bot's reader, solver and mouse."""

from bot.board import Button, Position
from bot.desktop.ports import Desktop
from bot.player.knowledge import Knowledge
from bot.solver import Effort
from bot.tracking.found import FoundBoard, capture

_BETWEEN_CLICKS = 0.01
_BETWEEN_CAPTURES = 0.5
_MOST_ROUNDS = 200


def play_baseline(desktop: Desktop, found: FoundBoard) -> None:
    """Play as other screen bots do: flag and click what is certain, sleep, capture again."""
    calibration, first = found.cropped()
    reader = found.look.follow(calibration, first, fresh=True, menu_open=False)
    knowledge, clicked = _knowledge(found), set[Position]()
    _click(found, _centre(found), Button.DIG)
    reader.expect(_centre(found), Button.DIG)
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


def _knowledge(found: FoundBoard) -> Knowledge:
    board = found.shot.board
    return Knowledge(board.columns, board.rows, board.total)


def _centre(found: FoundBoard) -> Position:
    return found.shot.board.columns // 2, found.shot.board.rows // 2


def _click(found: FoundBoard, tile: Position, button: Button) -> None:
    found.monitor.click(found.shot.calibration.grid.centre(tile), button)
