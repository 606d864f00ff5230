from dataclasses import replace

import numpy as np

from bot.looks.learned import Learned
from bot.tracking.search import BoardSearch, WantedBoard
from tests.support.learned.desktop import MadeUpDesktop


def test_one_of_two_learned_boards_is_found_again_though_it_is_fitted_a_pixel_off(monkeypatch):
    desktop = MadeUpDesktop(1)
    desktop.open_one_tile()
    screen = np.tile(desktop.capture(desktop.bounds), 2)
    desktop.bounds = desktop.bounds._replace(width=screen.shape[1])
    desktop.capture = lambda region: screen[region.slices].copy()
    notices = []
    search = BoardSearch(desktop, notices.append, WantedBoard())
    first = search.wait_for(1).shot.calibration
    assert notices  # Of the second board.
    refitted = replace(first, grid=replace(first.grid, left=first.grid.left + 1))
    monkeypatch.setattr(Learned, "confirm", lambda *_: refitted)
    assert search.find().shot.calibration.grid == refitted.grid
