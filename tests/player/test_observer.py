import numpy as np
import pytest

from bot.board import GOOGLE_LEVELS, Button, State
from bot.player.observer import observe
from bot.practice.desktop import PracticeDesktop
from calibration.errors import NoBoardError


def test_it_gives_each_position_once_it_is_at_rest_until_the_board_goes():
    desktop = PracticeDesktop(GOOGLE_LEVELS["easy"])
    readings = observe(desktop, wait=1)
    assert next(readings)[1].state is State.FRESH

    desktop.click(desktop.grid.centre((5, 4)), Button.DIG)
    assert next(readings)[1].board == desktop.game.board()

    desktop.click(desktop.grid.centre(min(desktop.game.mines)), Button.DIG)
    assert next(readings)[1].state is State.LOST

    desktop.capture = lambda region: np.zeros((region.height, region.width), dtype=np.uint32)
    with pytest.raises(NoBoardError):
        next(readings)
