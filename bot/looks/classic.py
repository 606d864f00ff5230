"""Grey, bevelled Minesweeper: that of Windows, its clones, and Simon Tatham's Mines.

Its finder and its readers are imported on first use, so that play on Google's game starts sooner.
"""

from bot.board import Button
from bot.looks.look import Behaviour, Look
from bot.vision.observation import Reader
from bot.vision.screenshot import Extent, SeenBoard
from calibration.classic.calibrated import ClassicCalibration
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
    frame_proves_extent = True

    def find(self, pixels: Pixels) -> list[ClassicCalibration]:
        from calibration.classic.locate import find_boards

        return find_boards(pixels)

    def read(self, pixels: Pixels, calibration: ClassicCalibration, *, whole: bool) -> SeenBoard:
        extent = Extent.KNOWN_WHOLE if whole else Extent.AS_ON_SCREEN
        return self.read_within(pixels, calibration, extent)

    def read_within(
        self, pixels: Pixels, calibration: ClassicCalibration, extent: Extent
    ) -> SeenBoard:
        from bot.vision.classic.screenshot import read_board

        return read_board(pixels, calibration, extent)

    def follow(
        self, calibration: ClassicCalibration, first: Frame, *, fresh: bool, menu_open: bool
    ) -> Reader:
        from bot.vision.classic.reader import ClassicReader

        return ClassicReader(calibration, first)
