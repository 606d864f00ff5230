import numpy as np
import pytest

from bot.board import GOOGLE_LEVELS, State, Tile
from bot.tracking.screenshots import ScreenshotSequence
from calibration.pixels import from_image
from tests.support.outside import needs_shared
from tests.support.pictures import fresh, half_played, picture
from tests.support.real_frames import RECORDINGS, frames_of, wrong_numbers

MEDIUM = GOOGLE_LEVELS["medium"]


@needs_shared
@pytest.mark.parametrize("labels", RECORDINGS, ids=lambda path: path.parent.name)
def test_frames_of_the_real_game_replay_with_no_wrong_tile(labels):
    sequence = ScreenshotSequence()
    for frame, pixels, truth in frames_of(labels):
        sequence.see(pixels)
        assert wrong_numbers(sequence.board, truth) == [], frame["file"]
        if frame["still"]:
            assert sequence.board == truth, frame["file"]
    assert sequence.state is State(frame["state"])


def test_screenshots_of_different_games_are_not_mixed():
    sequence = ScreenshotSequence()
    for board in (half_played(MEDIUM, 1), half_played(MEDIUM, 2), fresh(MEDIUM)):
        sequence.see(from_image(picture(board, MEDIUM)[0]))
        assert sequence.board == board


def test_a_picture_without_a_board_leaves_what_is_known():
    sequence, board = ScreenshotSequence(), half_played(MEDIUM, 1)
    sequence.see(from_image(picture(board, MEDIUM)[0]))
    assert not sequence.see(np.zeros((400, 400), dtype=np.uint32))
    assert sequence.board == board
    assert board.find(Tile.ONE)
