"""What a look is: everything that one family of games does its own way."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Generic

from bot.board import Button, Edge, Tile
from bot.vision.observation import Reader
from bot.vision.screenshot import Extent, Reading, SeenBoard, choose, note_choice
from calibration.calibrated import Calibration, OwnCalibration
from calibration.errors import NoBoardError
from calibration.geometry import Point, Region
from calibration.pixels import Frame, Pixels, bounds_of

CORNER_SLACK = 0.6  # Tiles by which a hand may miss a corner of the field.
_MOST_DIGITS = 0.8  # A share.


@dataclass(frozen=True)
class Behaviour:
    """How the game takes input."""

    restart_key: str | None
    chord_button: Button
    """The click that, on a number with all its flags, digs the tiles around it."""
    hover_lights_tile: bool
    """If not, the pointer is proved by planting a flag, or with `only_digs` by the first dig."""
    first_click_clears_flags: bool
    first_click_opens_patch: bool
    """If so the game is opened in the centre. If not, in a corner, which most often opens one."""
    seconds_until_restart_offer: float | None = None
    """From this long after the end, a click on the field brings up a button to restart."""
    all_games_chord: bool = True
    """If some games of this look ignore `chord_button`, it is only used where the user asks."""
    ctrl_can_stick: bool = False
    """The page can miss Ctrl's release. Every dig then flags, until Ctrl is pressed again."""
    only_digs: bool = False
    """Nothing else is known to be safe: no right click, no key, and no way to restart."""

    @property
    def second_dig_is_harmless(self) -> bool:
        return self.chord_button is not Button.DIG


class Look(ABC, Generic[OwnCalibration]):
    """A look must find, read and follow. The other methods are built on those unless replaced."""

    behaviour: Behaviour
    calibration_type: type[Calibration]
    """What its profiles and recordings are loaded as."""
    frame_proves_extent: bool = False
    """`read` refuses a board that it does not see framed, so one that it reads is whole."""
    is_last_resort: bool = False
    """It is slow and takes any game, so it is asked only if the others find no whole board."""

    @abstractmethod
    def find(self, pixels: Pixels) -> list[OwnCalibration]:
        """Every whole board in a picture, the largest first. Raises NoBoardError for none."""

    @abstractmethod
    def read(self, pixels: Pixels, calibration: OwnCalibration, *, whole: bool) -> SeenBoard:
        """Read one picture. Raises NoBoardError for a part of a board, unless known `whole`."""

    @abstractmethod
    def follow(
        self, calibration: OwnCalibration, first: Frame, *, fresh: bool, menu_open: bool
    ) -> Reader:
        """A reader for the frames after this one, which `read` found to be in that state."""

    def confirm(self, pixels: Pixels, saved: OwnCalibration) -> OwnCalibration:
        """The board of a profile, if the picture shows it in that place. Raises NoBoardError."""
        for found in self.find(pixels):
            if found.grid.field == saved.grid.field:
                return found
        raise NoBoardError("No board lies in that place. Bring the whole game into view.")

    def read_saved(self, pixels: Pixels, choice: int, extent: Extent) -> Reading:
        """Find and read the board of this rank by size in a screenshot. Raises NoBoardError."""
        boards = self.find(pixels)
        chosen = choose(boards, choice)
        shot = self.read_within(pixels, chosen, extent)
        notes = note_choice(len(boards), choice, chosen.grid) + shot.notes
        return Reading(replace(shot, notes=notes), pixels, chosen.grid.field)

    def read_within(self, pixels: Pixels, calibration: OwnCalibration, extent: Extent) -> SeenBoard:
        """Like `read`, for a look that can also read a part of a board."""
        return self.read(pixels, calibration, whole=extent is Extent.KNOWN_WHOLE)

    def between_corners(self, pixels: Pixels, one: Point, other: Point) -> OwnCalibration:
        """The board between opposite corners that a hand points out. Raises NoBoardError."""
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        field = Region(left, top, right - left, bottom - top)
        with suppress(NoBoardError):
            for found in self.find(pixels):
                if found.grid.fills(field, CORNER_SLACK):
                    return found
        with suppress(NoBoardError):
            if fitted := self.fit_field(pixels, field):
                return fitted
        raise NoBoardError(
            "No board lies between those corners. Point at the outer corners of the tiles, "
            "below the header, and try again."
        )

    def recognises(self, pixels: Pixels, shot: SeenBoard) -> bool:
        """Whether it reads those tiles as another look has. If so, the game is its own."""
        with suppress(NoBoardError):
            if self.read_saved(pixels, 1, Extent.ANY).shot.board.cut_edges == frozenset(Edge):
                return False  # It knows none of this game's edges.
        tiles = pixels[shot.calibration.grid.field.clipped(bounds_of(pixels)).slices].copy()
        try:
            mine = self.read_saved(tiles, 1, Extent.KNOWN_WHOLE).shot.board
        except NoBoardError:
            return False
        if (mine.columns, mine.rows) != (shot.board.columns, shot.board.rows):
            return False
        digits = [mine[at] is tile for at, tile in shot.board.tiles() if tile.number]
        return sum(digits) >= _MOST_DIGITS * len(digits)

    def shows_only_tiles(self, pixels: Pixels, calibration: OwnCalibration) -> bool:
        """Whether nothing lies over the field of a game that has ended, which no reader checks."""
        with suppress(NoBoardError):
            return not self.read(pixels, calibration, whole=True).board.find(Tile.UNKNOWN)
        return False

    def shows_only_header(self, pixels: Pixels, calibration: OwnCalibration) -> bool:
        """Whether nothing lies over the header, as far as pixels can tell."""
        return True

    def fit_field(self, pixels: Pixels, field: Region) -> OwnCalibration | None:
        """A board that `find` misses, but that the user says fills about this rectangle."""
        return None


AnyLook = Look[Any]
