import json

import numpy as np
import pytest

from bot.board import GOOGLE_LEVELS, Board, State, Tile
from bot.looks.sequence import Sequence
from bot.vision.google.tracker import Tracker
from bot.vision.marks import to_board
from calibration.google.locate import find_boards
from calibration.images import load_image
from calibration.pixels import from_image
from tests.outside import SHARED, needs_shared
from tests.pictures import fresh, half_played, picture

MEDIUM = GOOGLE_LEVELS["medium"]
RECORDINGS = sorted(SHARED.glob("recordings/*/labels.json"))


def frames_of(labels):
    for frame in json.loads(labels.read_text())["frames"]:
        yield frame, load_image(labels.with_name(frame["file"])), Board(tuple(frame["board"]))


def wrong_numbers(read, truth):
    return [at for at, tile in read.tiles() if tile.number is not None and tile is not truth[at]]


@needs_shared
@pytest.mark.parametrize("labels", RECORDINGS, ids=lambda path: path.parent.name)
def test_frames_of_the_real_game_replay_with_no_wrong_tile(labels):
    sequence = Sequence()
    for frame, pixels, truth in frames_of(labels):
        sequence.see(pixels)
        assert wrong_numbers(sequence.board, truth) == [], frame["file"]
        if frame["still"]:
            assert sequence.board == truth, frame["file"]
    assert sequence.state is State(frame["state"])


@needs_shared
@pytest.mark.parametrize("labels", RECORDINGS, ids=lambda path: path.parent.name)
def test_the_live_reader_alone_sees_through_the_real_games_animation(labels):
    (_, first, _), *frames = frames_of(labels)
    tracker, early = Tracker(find_boards(first)[0], first.shape), 0
    for frame, pixels, truth in frames:
        if frame["state"] == "playing":
            new = tracker.see(pixels)
            early += len(new.numbers) * (frame["ms"] < 400)
            assert all(truth[tile].number is not None for tile in new.opened), frame["file"]
            others = {Tile.UNKNOWN: tracker.opened, Tile.FLAG: tracker.flagged}
            known = to_board(tracker.numbers, others, Tile.COVERED)
            assert wrong_numbers(known, truth) == [], frame["file"]
            assert known == truth or not frame["still"]
    assert early >= 10


def test_screenshots_of_different_games_are_not_mixed():
    sequence = Sequence()
    for board in (half_played(MEDIUM, 1), half_played(MEDIUM, 2), fresh(MEDIUM)):
        sequence.see(from_image(picture(board, MEDIUM)[0]))
        assert sequence.board == board


def test_a_picture_without_a_board_leaves_what_is_known():
    sequence, board = Sequence(), half_played(MEDIUM, 1)
    sequence.see(from_image(picture(board, MEDIUM)[0]))
    assert not sequence.see(np.zeros((400, 400), dtype=np.uint32))
    assert sequence.board == board
    assert board.find(Tile.ONE)
