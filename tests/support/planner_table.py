"""Text boards as the player is told of them."""

from dataclasses import replace
from types import SimpleNamespace

from bot.board import Board, Button, Tile
from bot.looks import LOOKS
from bot.player.moves import Action, Flagging, Setup
from bot.vision.observation import Observation
from calibration.geometry import Grid


def dig(*tile):
    return Action(tile, Button.DIG)


def flag(*tile):
    return Action(tile, Button.FLAG)


def chord(*tile):
    return Action(tile, Button.CHORD)


def setup_for(text, *, total=None, fresh=False, behaviour=None, **options):
    board = Board.parse(text)
    look = SimpleNamespace(behaviour=replace(LOOKS[0].behaviour, **(behaviour or {})))
    calibration = SimpleNamespace(grid=Grid(0, 0, 20, board.columns, board.rows))
    return Setup(look, calibration, total, fresh, **{"flagging": Flagging.NONE, **options})


def first_sight(text, time=0, **more):
    board = Board.parse(text)
    numbers = {at: tile.number for at, tile in board.tiles() if tile.number is not None}
    opened, flags = [*numbers, *board.find(Tile.UNKNOWN)], frozenset(board.find(Tile.FLAG))
    return Observation(time, opened=opened, numbers=numbers, flags=flags, **more)
