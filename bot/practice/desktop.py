"""A desktop in memory, with the practice game on its one monitor and a virtual clock."""

import math
import random
from collections.abc import Sequence

from bot.board import Button, Level, State
from bot.desktop.ports import DesktopWindow, Monitor
from bot.errors import DesktopError
from bot.practice.page import Page
from bot.practice.paint import brush
from bot.practice.paint.looks import HEADER_HEIGHT, LIGHT, Style, Theme
from bot.practice.paint.painter import Painter, grid_at
from bot.practice.rules.game import Dealer, Minefield
from calibration.geometry import Grid, Point, Region
from calibration.pixels import Pixels

FRAME_SECONDS = 1 / 60
LAG_SECONDS = FRAME_SECONDS
CAPTURE_SECONDS = 0.001
INPUT_SECONDS = 0.0006
"""A move or a key takes this long, and a click twice that."""
DEALING_SECONDS_PER_MINE, LONGEST_DEALING = 0.0015, 0.15


class PracticeDesktop:
    """Both a `Desktop` and its `Monitor`. The same seed and calls give the same pictures.

    The origin is the header's corner. With no size, the screen has that margin on every side.
    Setting `origin` or `scale` moves or zooms the game at once.
    """

    paused = hover_needs_focus = False

    def __init__(
        self,
        level: Level,
        *,
        seed: int = 0,
        no_guess: bool = False,
        scale: float = 1.0,
        theme: Theme = LIGHT,
        sharp: bool = True,
        origin: Point = (40, 30),
        size: tuple[int, int] | None = None,
        tutorial: bool = True,
    ) -> None:
        self.origin, self.scale = origin, scale
        self._theme, self._sharp = theme, sharp
        self._page = Page(level, Dealer(seed, no_guess), theme, tutorial)
        self._rng = random.Random(seed)
        self._clock = 0.0
        self._stalled_from = self._stalled_until = 0.0
        self._painter = Painter(self._page.scene_at(0), self._style)
        self._last_capture: tuple[object, Pixels] | None = None
        fitting = self.field.right + abs(origin[0]), self.field.bottom + abs(origin[1])
        self.bounds = Region(0, 0, *(size or fitting))

    # The true state, for tests to judge by. The picture lags behind it.

    @property
    def game(self) -> Minefield:
        return self._page.game

    @property
    def games(self) -> Sequence[Minefield]:
        return self._page.games

    @property
    def grid(self) -> Grid:
        return grid_at(self.game.level, self.scale, self.origin)

    @property
    def field(self) -> Region:
        return self.grid.field

    @property
    def window(self) -> Region:
        """The header and the field."""
        return Region(*self.origin, self.field.width, self.field.bottom - self.origin[1])

    @property
    def input_time(self) -> float:
        """When the page will deal with input that is sent now."""
        return max(self._clock, self._stalled_until)

    # What a player can do.

    @property
    def monitors(self) -> Sequence[Monitor]:
        return [self]

    def now(self) -> float:
        return self._clock

    def sleep(self, seconds: float) -> None:
        self._clock += max(0, seconds)

    def wait_for_drawing(self, seconds: float) -> None:
        """Like most desktops, it cannot tell."""

    def take_pointer(self) -> bool:
        return True

    def release_pointer(self) -> None:
        """Nobody else wants this pointer."""

    def capture(self, region: Region) -> Pixels:
        if min(region.width, region.height) < 1 or region.clipped(self.bounds) != region:
            raise DesktopError(f"{region} is not on the screen. Capture within {self.bounds}.")
        self.sleep(CAPTURE_SECONDS)
        view, time = brush.relative(region, self.origin), self._shown_time()
        wanted = view, time, self._style
        if self._last_capture is None or self._last_capture[0] != wanted:
            self._last_capture = wanted, self._paint(view, time)
            self._last_capture[1].flags.writeable = False
        return self._last_capture[1]

    def move(self, point: Point) -> None:
        self.sleep(INPUT_SECONDS)
        self.hover(point)

    def click(self, point: Point, button: Button) -> None:
        self.sleep(INPUT_SECONDS)
        self.button_down(point, button)
        self.move(point)

    def window_at(self, point: Point) -> DesktopWindow | None:
        """The game is the only window."""
        return None

    def windows_before(self, window: DesktopWindow) -> Sequence[DesktopWindow]:
        return ()

    def focus_terminal(self) -> None:
        """The game is the only window."""

    def press_key(self, key: str) -> None:
        self.sleep(INPUT_SECONDS)
        if key == "r":
            self.choose(self.game.level)

    # What can happen to the page. None of it takes any of the player's time.

    def hover(self, point: Point) -> None:
        self._page.hover(*self._on_page(point), self.input_time)

    def button_down(self, point: Point, button: Button) -> None:
        if button is Button.CHORD:  # Its left button goes down first.
            self.button_down(point, Button.DIG)
        place, game = self._on_page(point), self.game
        if game.state is State.FRESH and button is Button.DIG and self._page.tile_at(*place):
            longest = min(LONGEST_DEALING, DEALING_SECONDS_PER_MINE * game.level.mines)
            self.stall(self._rng.uniform(0, longest))
        self._page.press(*place, button, self.input_time)

    def choose(self, level: Level) -> None:
        """Start a game on that level."""
        self._page.start(level, self.input_time)

    def stall(self, seconds: float) -> None:
        """Freeze the page. Input waits, and shows when the page runs again."""
        if self._clock >= self._stalled_until:
            self._stalled_from = self._clock
        self._stalled_until = max(self._stalled_until, self._clock + seconds)

    @property
    def _style(self) -> Style:
        return Style(self.scale, self._theme, self._sharp)

    def _on_page(self, point: Point) -> tuple[float, float]:
        """The middle of that pixel, in CSS pixels."""
        (x, y), field, scale = point, self.field, self.scale
        return (x + 0.5 - field.left) / scale, (y + 0.5 - field.top) / scale + HEADER_HEIGHT

    def _shown_time(self) -> float:
        time = math.floor((self._clock - LAG_SECONDS) / FRAME_SECONDS) * FRAME_SECONDS
        return self._stalled_from if self._stalled_from < time < self._stalled_until else time

    def _paint(self, view: Region, time: float) -> Pixels:
        scene = self._page.scene_at(time)
        if (scene, self._style) != (self._painter.scene, self._painter.style):
            self._painter = Painter(scene, self._style)
        return self._painter.paint(view, time)
