"""Waiting for a board must cost little, and still not miss one."""

import numpy as np

from bot.tracking.finder import ThriftyFinder
from calibration.errors import NO_BOARD, HiddenBoardError, NoBoardError
from calibration.pixels import Frame


class CountingLook:
    is_last_resort = False

    def __init__(self, error):
        self.error, self.searches, self.clock = error, 0, 0.0
        self.finder = ThriftyFinder(lambda: self.clock)

    def find(self, pixels):
        self.searches, self.clock = self.searches + 1, self.clock + 0.1
        raise self.error

    def show(self, side, colour=1, *, can_wait=False, monitor="first"):
        """A black screen with a square on it."""
        pixels = np.zeros((300, 400), dtype=np.uint32)
        pixels[:side, :side] = colour
        self.clock += 0.2
        self.finder.boards(self, monitor, Frame(pixels, self.clock), can_wait=can_wait)
        return self.searches


def test_only_a_change_that_could_bring_a_board_is_searched_though_it_come_in_steps():
    look = CountingLook(NoBoardError(NO_BOARD))
    assert [look.show(side) for side in (0, 0, 10, 20, 30, 30)] == [1, 1, 1, 1, 2, 2]
    assert str(look.finder.refusal([look])) == NO_BOARD


def test_any_change_may_uncover_a_hidden_board():
    look = CountingLook(HiddenBoardError("covered"))
    assert [look.show(side) for side in (0, 0, 4)] == [1, 1, 2]
    assert isinstance(look.finder.refusal([look]), HiddenBoardError)


def test_a_look_that_can_wait_takes_a_small_share_of_a_video_and_then_gets_its_turn():
    look = CountingLook(NoBoardError(NO_BOARD))
    searches = [look.show(200, colour, can_wait=True) for colour in range(1, 500)]
    assert searches[3] == 4 and searches[-30] < searches[-1] < 30


def test_a_video_on_one_monitor_leaves_the_other_its_share():
    look = CountingLook(NoBoardError(NO_BOARD))
    look.show(0, can_wait=True, monitor="second")
    for colour in range(1, 30):
        searches = look.show(200, colour, can_wait=True)
    assert look.show(200, can_wait=True, monitor="second") == searches + 1
