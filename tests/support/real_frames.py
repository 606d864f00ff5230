"""Frames of Google's game in motion, each with the true board."""

import json

from bot.board import Board
from calibration.images import load_image
from tests.support.outside import SHARED

_NAMES = ("easy-won", "hard", "hard-67", "medium-125-lost")
RECORDINGS = [SHARED / "recordings" / name / "labels.json" for name in _NAMES if SHARED.is_dir()]


def frames_of(labels):
    for frame in json.loads(labels.read_text())["frames"]:
        yield frame, load_image(labels.with_name(frame["file"])), Board(tuple(frame["board"]))


def wrong_numbers(read, truth):
    return [at for at, tile in read.tiles() if tile.number is not None and tile is not truth[at]]
