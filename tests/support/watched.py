from bot.board import Button
from bot.practice.desktop import PracticeDesktop


class Watched(PracticeDesktop):
    """Keeps a list of clicks, and lets a test filter the picture."""

    def __init__(self, level, *, see=None, no_guess=True, **options):
        super().__init__(level, no_guess=no_guess, **options)
        self.clicks, self.see = [], see

    def capture(self, region):
        pixels = super().capture(region)
        return self.see(pixels.copy()) if self.see else pixels

    def click(self, point, button):
        self.clicks.append((point, button))
        super().click(point, button)

    def by_user(self, tile, button=Button.DIG):
        super().click(self.grid.centre(tile), button)
