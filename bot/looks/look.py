"""What a look is: everything that one family of games does its own way."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.board import Button
from bot.vision.observation import Reader
from bot.vision.screenshot import Screenshot
from calibration.calibrated import Calibration
from calibration.errors import NoBoardError
from calibration.pixels import Frame, Pixels

OwnCalibration = TypeVar("OwnCalibration", bound=Calibration)


@dataclass(frozen=True)
class Behaviour:
    """How the game takes input."""

    restart_key: str | None
    chord_button: Button
    """The click that, on a number with all its flags, digs the tiles around it."""
    hover_lights_tile: bool
    """If not, the pointer is proved by planting a flag and taking it off again."""
    first_click_clears_flags: bool
    first_click_opens_patch: bool
    """If so the game is opened in the centre. If not, in a corner, which most often opens one."""
    seconds_until_restart_offer: float = 0.0
    """From this long after the end, a click on the field brings up a button to restart."""

    @property
    def second_dig_is_harmless(self) -> bool:
        return self.chord_button is not Button.DIG


class Look(ABC, Generic[OwnCalibration]):
    name: str
    behaviour: Behaviour

    @abstractmethod
    def find(self, pixels: Pixels) -> list[OwnCalibration]:
        """Every whole board in a picture, the largest first. Raises NoBoardError for none."""

    @abstractmethod
    def read(self, pixels: Pixels, calibration: OwnCalibration, *, whole: bool) -> Screenshot:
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


AnyLook = Look[Any]
