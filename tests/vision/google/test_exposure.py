import json

import pytest

from bot.board import GOOGLE_LEVELS, Board, State
from bot.player.events import Result
from bot.practice.desktop import PracticeDesktop
from bot.vision.google.saved import read_saved
from bot.vision.google.screenshot import read_screenshot
from calibration.errors import NoBoardError
from calibration.google.calibrated import GoogleCalibration
from calibration.images import load_image
from calibration.pixels import from_image
from tests.support.outside import needs_shared
from tests.support.pictures import fresh, half_played, overexposed, picture
from tests.support.real_frames import RECORDINGS
from tests.support.referee import play_refereed

EASY, MEDIUM, HARD = GOOGLE_LEVELS.values()
exposures = pytest.mark.parametrize(
    ("gain", "in_light"), [(1.25, False), (1.5, False), (1.5, True), (2.5, True)]
)


class Overexposed(PracticeDesktop):
    gain, in_light = 1.5, False

    def capture(self, region):
        return overexposed(super().capture(region), self.gain, in_light=self.in_light)


@exposures
@pytest.mark.parametrize("level", [EASY, MEDIUM], ids=str)
def test_an_overexposed_game_is_played_from_its_tutorial_picture_to_a_win(level, gain, in_light):
    desktop = Overexposed(level, no_guess=True, scale=0.75)
    desktop.gain, desktop.in_light = gain, in_light
    shot = read_screenshot(desktop.capture(desktop.bounds))
    assert (shot.state, shot.board, shot.obscured) == (State.FRESH, fresh(level), ())
    (finished,) = play_refereed(desktop)
    assert (finished.result, finished.guesses) == (Result.WON, 0)


@needs_shared
@exposures
@pytest.mark.parametrize("labels", RECORDINGS, ids=lambda path: path.parent.name)
def test_overexposed_frames_of_the_real_game(labels, gain, in_light):
    for frame in json.loads(labels.read_text())["frames"]:
        if frame["still"]:
            pixels = overexposed(
                load_image(labels.with_name(frame["file"])), gain, in_light=in_light
            )
            assert read_screenshot(pixels).board == Board(tuple(frame["board"])), frame["file"]


@pytest.mark.parametrize("gain", [1.6, 2, 3])
@pytest.mark.parametrize("board", [fresh(HARD), half_played(HARD, 1)], ids=["fresh", "played"])
def test_dirt_that_is_clipped_to_white_is_refused_with_the_cause_and_a_remedy(board, gain):
    with pytest.raises(NoBoardError, match=r"overexposed.*Turn HDR off"):
        read_saved(overexposed(from_image(picture(board, HARD)[0]), gain))


def test_the_gain_is_stored_with_the_palette():
    image, _ = picture(half_played(EASY, 1), EASY)
    found = read_screenshot(overexposed(from_image(image), 1.4)).calibration
    stored = json.loads(json.dumps(found.to_json()))
    assert GoogleCalibration.from_json(stored).palette.gain == pytest.approx(1.4, abs=0.02)
