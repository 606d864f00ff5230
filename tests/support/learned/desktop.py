"""A game in a made-up look, as a desktop and its monitor in memory."""

import random
from functools import cache

from PIL import ImageDraw

from bot.board import Button
from calibration.geometry import Region
from calibration.pixels import from_image
from tests.support.learned.painter import Minefield, plain_look


class MadeUpDesktop:
    """`plan` holds what the user does, each with its time."""

    paused = hover_needs_focus = False

    def __init__(self, seed, *, has_dialog=False, takes_clicks=True):
        self.look, self._rng = plain_look(), random.Random(seed)
        self.has_dialog, self.takes_clicks = has_dialog, takes_clicks
        self.monitors, self.clock, self.clicks, self.plan = [self], 0.0, [], []
        self.new_game()
        self.bounds = Region(0, 0, *self.look.paint(self.game.lines).size)

    def new_game(self):
        self.game = Minefield(self._rng, 9, 8, 0.12)

    def open_one_tile(self):
        self.game.dig(self.game.start)

    @property
    def is_won(self):
        return self.game.opened == self.game.around.keys() - self.game.mines

    def now(self):
        return self.clock

    def sleep(self, seconds):
        self.clock += seconds + 0.04
        while self.plan and self.plan[0][0] <= self.clock:
            self.plan.pop(0)[1]()

    def capture(self, region):
        shows_dialog = self.has_dialog and (self.is_won or self.game.is_lost)
        return self._picture(self.game.lines, shows_dialog)[region.slices].copy()

    @cache  # noqa: B019
    def _picture(self, lines, shows_dialog):
        image = self.look.paint(lines)
        if shows_dialog:
            ImageDraw.Draw(image).rectangle((80, 110, 290, 250), "gainsboro", "black")
        return from_image(image)

    def click(self, point, button):
        (tile,) = [at for at in self.game.around if max(map(abs, self._offset(at, point))) < 4]
        self.clicks.append((tile, button))
        if button is Button.DIG and self.takes_clicks and not self.game.is_lost:
            self.game.dig(tile)

    def _offset(self, tile, point):
        return (a - b for a, b in zip(self.look.centre(tile), point, strict=True))

    def take_pointer(self):
        return True

    def _nothing(self, *_):
        return None

    move = window_at = wait_for_drawing = release_pointer = _nothing
