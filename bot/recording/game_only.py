"""Takes all that is not the game out of pictures, before any of them is saved."""

from functools import cached_property

from bot.player.events import AfterGame, LoopBegan, Stepped
from bot.vision.observation import View
from bot.vision.screenshot import SeenBoard
from calibration.geometry import Grid
from calibration.pixels import Frame, Pixels, blanked, bounds_of


def field_only(pixels: Pixels, shot: SeenBoard) -> tuple[Pixels, Grid]:
    """The tiles of a screenshot, without whatever covers some of them, and where they are now."""
    grid = shot.calibration.grid
    field = grid.field.clipped(bounds_of(pixels))
    grid = grid.within(field)
    return blanked(pixels[field.slices], map(grid.around, shot.obscured)), grid


def is_out_of_view(event: Stepped | AfterGame) -> bool:
    """Whether its reader has already found that the frame may show something else."""
    return (
        isinstance(event, Stepped) and event.seen.view is not View.CLEAR and not event.seen.ending
    )


class GameOnly:
    """Gives the frames of one `PlayLoop` in the form in which they may be saved."""

    def __init__(self, began: LoopBegan) -> None:
        self._began = began
        self._look, self._calibration = began.setup.look, began.setup.calibration

    @cached_property
    def first(self) -> Frame:
        frame, covered = self._began.frame, self._began.covered
        if self._header_was_covered and self._calibration.header:
            covered += (self._calibration.header,)
        return Frame(blanked(frame.pixels, covered), frame.time)

    def frame_of(self, event: Stepped | AfterGame) -> Frame | None:
        """None if there is no telling which part of it is the game."""
        frame, header = event.frame, self._calibration.header
        is_over = isinstance(event, AfterGame) or event.seen.ending
        if is_out_of_view(event) or (
            is_over and not self._look.shows_only_tiles(frame.pixels, self._calibration)
        ):
            return None
        hides_header = self._header_was_covered or self._is_header_covered(frame)
        if not (self._began.covered or hides_header):
            return frame
        pixels = blanked(frame.pixels, self._began.covered)
        if header and hides_header:  # A replay takes a header that changes for a board that moves.
            pixels[header.slices] = self.first.pixels[header.slices]
        return Frame(pixels, frame.time)

    @cached_property
    def _header_was_covered(self) -> bool:
        return self._is_header_covered(self._began.frame)

    def _is_header_covered(self, frame: Frame) -> bool:
        return not self._look.shows_only_header(frame.pixels, self._calibration)
