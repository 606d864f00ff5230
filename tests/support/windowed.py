"""A practice desktop with other programs' windows, each full of something private."""

import numpy as np

from bot.desktop.ports import DesktopWindow
from bot.practice.desktop import PracticeDesktop

SECRET = 0xFF00FE
"""The colour of the writing in those windows. Nothing in the game has it."""


class Windowed(PracticeDesktop):
    """`plan` gives things to do, by the number of clicks sent. Pictures show them `lag` s late."""

    def __init__(self, level, *, tells=True, lag=0.0, paper=0xFFFFFF, **options):
        super().__init__(level, no_guess=True, **options)
        self.tells, self.lag, self.paper = tells, lag, paper
        self.plan, self.clicks, self.strays, self.keys = {}, 0, [], []
        self._others = []

    def open(self, area, seconds=1.0):
        window = DesktopWindow(2 + len(self._others), area)
        self._others.append((window, self.now(), self.now() + seconds))

    def window_at(self, point):
        ours = DesktopWindow(1, self.bounds._replace(left=self.origin[0] - 200))
        return (self._other_at(point) or ours) if self.tells else None

    def windows_before(self, window):
        return self._open_at(self.now()) if window.number == 1 else []

    def capture(self, region):
        pixels = super().capture(region).copy()
        for window in self._open_at(self.now() - self.lag):
            part = pixels[window.area.clipped(region).within(region).slices]
            y, x = np.indices(part.shape)
            part[:] = np.where((y % 9 < 3) & (x % 5 < 2), SECRET, self.paper)
        return pixels

    def click(self, point, button):
        if self._other_at(point):
            self.strays.append(button)
        else:
            super().click(point, button)
        self.clicks += 1
        self.plan.pop(self.clicks, lambda: None)()

    def press_key(self, key):
        self.keys.append(key)
        super().press_key(key)

    def _open_at(self, time):
        return [window for window, start, end in self._others if start <= time < end]

    def _other_at(self, point):
        return next((it for it in self._open_at(self.now()) if it.area.contains(point)), None)
