"""Grey, bevelled Minesweeper: that of Windows, its clones, and Simon Tatham's Mines."""

from bot.board import Button
from bot.looks.look import Behaviour, Look
from bot.vision.classic.reader import ClassicReader
from bot.vision.classic.screenshot import read_board
from bot.vision.observation import Reader
from bot.vision.screenshot import Extent, SeenBoard
from calibration.classic.calibrated import ClassicCalibration
from calibration.classic.locate import find_boards
from calibration.pixels import Frame, Pixels


class Classic(Look[ClassicCalibration]):
    behaviour = Behaviour(
        restart_key="n",  # Tatham's. The others have a face.
        chord_button=Button.DIG,
        all_games_chord=False,
        hover_lights_tile=False,
        first_click_clears_flags=False,
        first_click_opens_patch=False,
    )
    calibration_type = ClassicCalibration
    has_bevels = frame_proves_extent = True

    def find(self, pixels: Pixels) -> list[ClassicCalibration]:
        return find_boards(pixels)

    def read(self, pixels: Pixels, calibration: ClassicCalibration, *, whole: bool) -> SeenBoard:
        return read_board(pixels, calibration, Extent.KNOWN_WHOLE if whole else Extent.AS_ON_SCREEN)

    def read_within(
        self, pixels: Pixels, calibration: ClassicCalibration, extent: Extent
    ) -> SeenBoard:
        return read_board(pixels, calibration, extent)

    def follow(
        self, calibration: ClassicCalibration, first: Frame, *, fresh: bool, menu_open: bool
    ) -> Reader:
        return ClassicReader(calibration, first)
