"""The coach where the user is looking: on and beside the game, or else in a window of its own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from PIL import Image

from bot.coach.following import Sighting
from bot.coach.marks import Marks
from bot.coach.painting import PAPER, paragraph
from bot.coach.session import Display, Offer
from bot.desktop import RealDesktop
from bot.desktop.ports import Desktop
from bot.overlay.caption import Caption, beside, board_picture, compose, font_size
from bot.overlay.marked_monitor import MarkedMonitor
from bot.overlay.window import Windows, open_windows
from calibration.geometry import Region

_CLEARANCE = 1.5  # Tiles between the game and its caption, which must not touch even its frame.
_WINDOW_WIDTH = 32  # Times the size of the font.
_OUT_OF_VIEW = "The game is out of view. If this window covers it, move it aside."


class MarkedDesktop:
    """Fits `Desktop`: another one, but for its monitors."""

    def __init__(self, desktop: Desktop, monitors: Sequence[MarkedMonitor]) -> None:
        self._desktop, self.monitors = desktop, monitors

    def __getattr__(self, name: str) -> Any:
        return getattr(self._desktop, name)


class _Captioned:
    def __init__(self, windows: Windows) -> None:
        self._windows = windows
        self._caption: Caption | None = None

    def requests(self) -> list[str]:
        clicks, caption = self._windows.clicks(), self._caption
        return list(filter(None, map(caption.request_at, clicks))) if caption else []

    def _put_up(self, caption: Caption | None, place: Region | None = None) -> None:
        if caption or self._caption:
            self._windows.show_caption(caption and caption.picture, place)
        self._caption = caption


class Overlay(_Captioned):
    """Fits `Display`. To show what is there already costs nothing."""

    def __init__(
        self, desktop: Desktop, monitors: Sequence[MarkedMonitor], windows: Windows
    ) -> None:
        super().__init__(windows)
        self.desktop: Desktop = MarkedDesktop(desktop, monitors)
        self._monitors = monitors
        self._drawn: tuple[Sighting, Marks] | None = None
        self._captioned: tuple[Offer, Region] | None = None

    def show(self, sighting: Sighting, offer: Offer) -> None:
        (target,) = (monitor for monitor in self._monitors if monitor is sighting.monitor)
        self._show_marks(target, sighting, offer)
        self._show_caption(target, sighting, offer)

    def clear(self) -> None:
        for monitor in self._monitors:
            monitor.clear()
        self._put_up(None)
        self._captioned = None

    def _show_marks(self, target: MarkedMonitor, sighting: Sighting, offer: Offer) -> None:
        # Odds on every tile would bury the game.
        marks = replace(offer.panel.marks, odds={}) if sighting.is_in_view else Marks()
        if self._drawn == (sighting, marks) and target.is_intact:
            return
        for monitor in self._monitors:
            if monitor is target and marks != Marks():
                monitor.draw(marks, offer.board, sighting)
            else:
                monitor.clear()
        self._drawn = sighting, marks

    def _show_caption(self, target: MarkedMonitor, sighting: Sighting, offer: Offer) -> None:
        """After a loss it has the position before, which explosions and the score card hide."""
        around = sighting.game.grown(round(_CLEARANCE * sighting.grid.pitch))
        game = target.placement.covering(around)[0]
        if self._captioned == (offer, game):
            return
        self._captioned = offer, game
        with_board = sighting.situation.state.is_over and offer.panel.marks != Marks()
        placed = beside(offer, game, target.placement.area, with_board=with_board)
        self._put_up(*placed or (None,))


class BoardWindow(_Captioned):
    """Fits `Display`: an ordinary window with the board, where none can be placed over the game."""

    def __init__(self, desktop: Desktop, size: int, windows: Windows) -> None:
        super().__init__(windows)
        self.desktop, self._size = desktop, size
        self._shown: Offer | None = None

    def show(self, _: Sighting, offer: Offer) -> None:
        if offer != self._shown:
            board = board_picture(offer, self._size, whole=True)
            self._put_up(compose(offer, _WINDOW_WIDTH * self._size, self._size, board))
        self._shown = offer

    def clear(self) -> None:
        if self._shown and self._caption:
            # At a smaller size it might uncover the game, and so grow and shrink for ever.
            blank = Image.new("RGB", self._caption.picture.size, PAPER)
            blank.paste(
                paragraph(_OUT_OF_VIEW, blank.width - 2 * self._size, self._size), (self._size,) * 2
            )
            self._put_up(Caption(blank, {}))
        self._shown = None


@contextmanager
def open_overlay(desktop: RealDesktop) -> Iterator[Display]:
    """Raises NoOverlayError."""
    system = desktop.system
    with open_windows(placed=system.can_place_windows) as windows:
        if not system.can_place_windows:
            yield BoardWindow(desktop, font_size(desktop.monitors[0].placement.area), windows)
            return
        marked = [
            MarkedMonitor(
                desktop, it, it.placement, windows.show_marks, may_blur=system.capture_may_blur
            )
            for it in desktop.monitors
        ]
        yield Overlay(desktop, marked, windows)
