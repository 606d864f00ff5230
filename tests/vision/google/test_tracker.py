import pytest

from bot.board import Tile
from bot.vision.google.tracker import Tracker
from bot.vision.tile_masks import to_board
from calibration.google.locate import find_boards
from tests.support.outside import needs_shared
from tests.support.real_frames import RECORDINGS, frames_of, wrong_numbers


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
