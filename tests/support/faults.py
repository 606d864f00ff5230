"""A practice desktop on which things go wrong, in the same way for the same seed."""

import heapq
import itertools
import math
import random
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import partial

import numpy as np

from bot.board import GOOGLE_LEVELS, Button, State
from bot.practice.desktop import FRAME_SECONDS, INPUT_SECONDS, PracticeDesktop
from bot.practice.paint import looks
from bot.practice.paint.brush import relative
from calibration.geometry import Point, Region

ZOOMS = (0.5, 0.67, 0.75, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5)
LOOKALIKES = (*looks.LIGHT.grass, *looks.LIGHT.dirt, *looks.DIGIT_COLOURS[:3], looks.WATER[0])
POPUP_COLOURS = (0xFFFFFF, 0xF0F0F0, 0x202124, 0x000000, 0xFFF4C2, *LOOKALIKES)
WALLPAPER = 0x35506B
OLDEST_STALE_FRAME = 4
HOLD_SECONDS = 0.3


class HangError(AssertionError):
    """The player was still at it when its time ran out."""


class Trouble(Enum):
    STALL = "the page freezes for a while"
    FREEZE = "the page freezes for good"
    BLACKOUT = "captures are black for a while"
    POPUP = "a window covers some of the game for a while"
    COVER = "a window covers some of the game for good"
    MOVE = "the game jumps to another place on the screen"
    SCROLL = "the game jumps up or down, and back after a while if that cut it off"
    ZOOM = "the game changes size"
    LEVEL = "a game on another level starts"
    CLOSE = "the game's window closes"
    WHEEL = "the user scrolls by the wheel, which the desktop hears"
    RESTART = "the user presses R, which the desktop hears"


HEARD = (Trouble.WHEEL, Trouble.RESTART)


@dataclass(frozen=True)
class Faults:
    # The chance for each click.
    dropped: float = 0
    doubled: float = 0
    late: float = 0
    # The chance for each capture.
    stale: float = 0
    torn: float = 0
    black: float = 0
    # How often a second, on average; and once, at that time.
    rates: Mapping[Trouble, float] = field(default_factory=dict)
    times: Mapping[Trouble, float] = field(default_factory=dict)
    # Seconds, from and to.
    lateness: tuple[float, float] = (0.01, 0.3)
    a_while: tuple[float, float] = (0.1, 1.5)


@dataclass(frozen=True)
class Input:
    """A click that arrived, or a key, which has no point and no button."""

    sent: float
    landed: float
    point: Point | None
    button: Button | None
    on_game: bool
    fatal: bool
    game: int
    """Which of the page's games it went to."""
    began: bool
    """It dug the first tile of a game, or put up a new one."""


@dataclass
class Disturbance:
    """Strays are the inputs that landed off the game while this was the last to hide or move it."""

    trouble: Trouble
    time: float
    strays: int = 0
    unseen_for: float = 0
    """A stalled page goes on showing the old level."""


class FaultyDesktop:
    """A `Desktop` and its `Monitor`. Give the practice desktop room for moves and zooms."""

    def __init__(self, practice: PracticeDesktop, faults: Faults, *, seed=0, time_limit=120.0):
        self.practice, self.faults, self.time_limit = practice, faults, time_limit
        self.monitors, self.bounds, self.now = [self], practice.bounds, practice.now
        self.release_pointer = practice.release_pointer
        self.focus_terminal, self.hover_needs_focus = practice.focus_terminal, False
        self.window_at = practice.window_at
        self.inputs: list[Input] = []
        self.disturbances: list[Disturbance] = []
        self.games_dealt = 1
        """The practice page takes input at once, but one that is frozen for good never would."""
        self._rng = random.Random(seed)
        self._agenda, self._order = [], itertools.count()
        self._windows: list[tuple[Region, int]] = []
        self._old_frames = deque(maxlen=OLDEST_STALE_FRAME)
        self._culprit = None
        self._focused = False
        self._queued_until = self._black_until = self._held_until = 0.0
        for trouble, time in faults.times.items():
            self._plan(time, partial(self.disturb, trouble))
        for trouble, rate in faults.rates.items():
            self._recur(trouble, rate)

    @property
    def paused(self):
        return self.now() < self._held_until

    def take_pointer(self):
        return not self.paused

    @property
    def strays(self):
        """Every click and key that did not go to the game."""
        return [event for event in self.inputs if not event.on_game]

    def sleep(self, seconds):
        until = self.now() + seconds
        while self._agenda and self._agenda[0][0] <= max(until, self.now()):
            due, _, action = heapq.heappop(self._agenda)
            self.practice.sleep(due - self.now())
            action()
        self.practice.sleep(until - self.now())
        if self.now() > self.time_limit:
            raise HangError(f"Still running after {self.time_limit} s, with {self.disturbances}")

    def wait_for_drawing(self, seconds):
        pass

    def capture(self, region):
        self.sleep(0)
        if self.practice.input_time <= self.now():
            self.games_dealt = len(self.practice.games)
        pixels = self.practice.capture(region)
        if self._windows or self.faults.stale or self.faults.torn:
            pixels = pixels.copy()
        for window, colour in self._windows:
            hidden = window.clipped(region)
            pixels[relative(hidden, (region.left, region.top)).slices] = colour
        self._mix_in_old_frame(region, pixels)
        if self.now() < self._black_until or self._happens(self.faults.black):
            return np.zeros_like(pixels)
        return pixels

    def move(self, point):
        self._enqueue(partial(self._land_move, point), INPUT_SECONDS)

    def click(self, point, button):
        if self._happens(self.faults.late):
            due = self.now() + self._rng.uniform(*self.faults.lateness)
            self._queued_until = max(self._queued_until, due)
        if self._happens(self.faults.dropped):
            self.sleep(INPUT_SECONDS)
        else:
            land = partial(self._land_click, point, button, self.now())
            if self._happens(self.faults.doubled):
                self._enqueue(land, 0)
            self._enqueue(land, INPUT_SECONDS)
        self.move(point)

    def press_key(self, letter):
        self._enqueue(partial(self._land_key, self.now()), INPUT_SECONDS)

    def disturb(self, trouble):
        """Make it happen now."""
        a_while = self._rng.uniform(*self.faults.a_while)
        self.disturbances.append(Disturbance(trouble, self.now()))
        match trouble:
            case Trouble.STALL | Trouble.FREEZE:
                self.practice.stall(a_while if trouble is Trouble.STALL else self.time_limit)
            case Trouble.BLACKOUT:
                self._black_until = self.now() + a_while
            case Trouble.WHEEL | Trouble.RESTART:
                # The user's input waits behind ours, like any other.
                self._held_until, self._culprit = self.now() + HOLD_SECONDS, self.disturbances[-1]
                due = max(self.now(), self._queued_until)
                self._plan(due, partial(self._displace, trouble, a_while))
            case _:
                self._culprit = self.disturbances[-1]
                self._displace(trouble, a_while)

    def _displace(self, trouble, a_while):
        match trouble:
            case Trouble.POPUP | Trouble.COVER:
                lifetime = a_while if trouble is Trouble.POPUP else math.inf
                self._open(self._somewhere_over_game(), self._rng.choice(POPUP_COLOURS), lifetime)
            case Trouble.CLOSE:
                self._open(self.bounds, WALLPAPER, math.inf)
            case Trouble.MOVE:
                self._place(*(self._rng.randrange(side) for side in self._room()))
            case Trouble.SCROLL | Trouble.WHEEL:
                self._scroll(trouble, a_while)
            case Trouble.RESTART:
                self.practice.choose(self.practice.game.level)
            case Trouble.ZOOM:
                self._zoom()
            case Trouble.LEVEL:
                others = [it for it in GOOGLE_LEVELS.values() if it != self.practice.game.level]
                self.practice.choose(self._rng.choice(others))
                self._culprit.unseen_for = self.practice.input_time - self.now()
                self._place(*self.practice.origin)

    # Chance and time.

    def _happens(self, chance):
        return self._rng.random() < chance

    def _plan(self, time, action):
        heapq.heappush(self._agenda, (time, next(self._order), action))

    def _recur(self, trouble, rate):
        if rate:
            time = self.now() + self._rng.expovariate(rate)
            self._plan(time, partial(self.disturb, trouble))
            self._plan(time, partial(self._recur, trouble, rate))

    # Input.

    def _enqueue(self, land, cost):
        """Nothing overtakes a late click."""
        self._queued_until = max(self._queued_until, self.now() + cost)
        self._plan(self._queued_until, land)
        self.sleep(cost)

    def _shows_game_at(self, point):
        covered = any(window.contains(point) for window, _ in self._windows)
        return self.practice.window.clipped(self.bounds).contains(point) and not covered

    def _land_move(self, point):
        self.practice.hover(point if self._shows_game_at(point) else (-1, -1))

    def _land_click(self, point, button, sent):
        self._focused = self._shows_game_at(point)
        self._land(partial(self.practice.button_down, point, button), sent, point, button)

    def _land_key(self, sent):
        self._land(lambda: self.practice.choose(self.practice.game.level), sent, None, None)

    def _land(self, act, sent, point, button):
        game, number = self.practice.game, len(self.practice.games) - 1
        before = game.state
        if self._focused:
            act()
        fatal = game.state is State.LOST and before is not State.LOST
        began = self.practice.game is not game or (before is State.FRESH and game.state != before)
        where = point, button, self._focused
        self.inputs.append(Input(sent, self.now(), *where, fatal, number, began))
        if self._culprit and not self._focused:
            self._culprit.strays += 1

    # The screen.

    def _mix_in_old_frame(self, region, pixels):
        """A stale frame is an old one from the top down, a torn one from some row down."""
        if not (self.faults.stale or self.faults.torn):
            return
        old = [frame for _, place, frame in self._old_frames if place == region]
        if not old or self.now() >= self._old_frames[-1][0] + FRAME_SECONDS:
            self._old_frames.append((self.now(), region, pixels.copy()))
        if old and self._happens(self.faults.stale):
            pixels[:] = self._rng.choice(old)
        elif old and self._happens(self.faults.torn):
            tear = self._rng.randrange(region.height)
            pixels[tear:] = old[-1][tear:]

    def _somewhere_over_game(self):
        tiles, rng = self.practice.field, self._rng
        width, height = (round(side * rng.uniform(0.1, 1.2)) for side in tiles[2:])
        x, y = rng.randrange(tiles.left, tiles.right), rng.randrange(tiles.top, tiles.bottom)
        return Region(x - width // 2, y - height // 2, width, height)

    def _open(self, region, colour, lifetime):
        """A new window takes the keyboard, too."""
        self._windows.append((region, colour))
        self._focused = False
        self._plan(self.now() + lifetime, partial(self._windows.remove, (region, colour)))

    def _room(self):
        """How many places across and down the screen has for the whole game."""
        window, screen = self.practice.window, self.bounds
        return max(1, screen.width - window.width + 1), max(1, screen.height - window.height + 1)

    def _place(self, x, y):
        across, down = self._room()
        self.practice.origin = max(0, min(x, across - 1)), max(0, min(y, down - 1))

    def _scroll(self, trouble, a_while):
        x, y = self.practice.origin
        self.practice.origin = x, y + self._rng.choice((-1, 1)) * self._rng.randint(10, 250)
        if self.practice.window.clipped(self.bounds) != self.practice.window:
            self._plan(self.now() + a_while, partial(self._scroll_back, trouble))

    def _scroll_back(self, trouble):
        if trouble is Trouble.WHEEL:
            self._held_until = self.now() + HOLD_SECONDS
        self._culprit = Disturbance(trouble, self.now())
        self.disturbances.append(self._culprit)
        self._place(*self.practice.origin)

    def _zoom(self):
        window, scale = self.practice.window, self.practice.scale
        most = scale * min(self.bounds.width / window.width, self.bounds.height / window.height)
        fitting = [zoom for zoom in ZOOMS if zoom != scale and zoom <= most]
        self.practice.scale = self._rng.choice(fitting or [scale * 0.9])
        self._place(*self.practice.origin)
