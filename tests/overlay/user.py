"""A user who knows nothing of the game, and clicks wherever the overlay has a mark to dig."""

import time

import mss
import numpy as np

from bot.coach.pen import BLUE, YELLOW
from tests.cli.running import xdotool

DIG_INKS = [int(colour[1:], 16) for colour in (BLUE, YELLOW)]


class User:
    def __init__(self, display):
        self.display, self._screen = display, mss.MSS(display=display)

    def close(self):
        self._screen.close()

    def look(self):
        shot = self._screen.grab(self._screen.monitors[0])
        return np.frombuffer(shot.raw, "<u4").reshape(shot.height, shot.width) & 0xFFFFFF

    def mark(self):
        """A pixel of the first mark, so that a click there has to pass through the overlay."""
        rows, columns = np.nonzero(np.isin(self.look(), DIG_INKS))
        return (int(columns[0]) + 1, int(rows[0]) + 1) if len(rows) else None

    def wait_for(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            assert time.monotonic() < deadline, "the overlay does not follow the game"
            time.sleep(0.05)
        return found

    def play_until(self, is_over):
        """Returns the places that were clicked."""
        clicked = []

        def new_mark():
            return is_over() or ((mark := self.mark()) not in clicked[-1:] and mark)

        while (mark := self.wait_for(new_mark)) is not True:
            xdotool(self.display, "mousemove", *mark, "click", 1)
            clicked.append(mark)
        return clicked
