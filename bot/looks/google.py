"""Google Minesweeper."""

from bot.board import Button
from bot.looks.look import Behaviour, Look
from bot.vision.google.foreign import shows_only_header, shows_only_tiles
from bot.vision.google.reader import GoogleReader
from bot.vision.google.saved import read_saved
from bot.vision.google.screenshot import read_board
from bot.vision.observation import Reader
from bot.vision.screenshot import Extent, Reading, SeenBoard
from calibration.geometry import Region
from calibration.google.calibrated import GoogleCalibration
from calibration.google.locate import confirm_board, find_boards
from calibration.google.manual import fit_field
from calibration.pixels import Frame, Pixels


class Google(Look[GoogleCalibration]):
    behaviour = Behaviour(
        restart_key="r",
        chord_button=Button.CHORD,
        hover_lights_tile=True,
        first_click_clears_flags=True,
        first_click_opens_patch=True,
        seconds_until_restart_offer=2.0,
        ctrl_can_stick=True,
    )
    calibration_type = GoogleCalibration

    def find(self, pixels: Pixels) -> list[GoogleCalibration]:
        return find_boards(pixels)

    def read(self, pixels: Pixels, calibration: GoogleCalibration, *, whole: bool) -> SeenBoard:
        return read_board(pixels, calibration, whole=whole)

    def follow(
        self, calibration: GoogleCalibration, first: Frame, *, fresh: bool, menu_open: bool
    ) -> Reader:
        return GoogleReader(calibration, first, fresh=fresh, menu_open=menu_open)

    def confirm(self, pixels: Pixels, saved: GoogleCalibration) -> GoogleCalibration:
        return confirm_board(pixels, saved.grid).remembering(saved)

    def read_saved(self, pixels: Pixels, choice: int, extent: Extent) -> Reading:
        return read_saved(pixels, choice, extent=extent)

    def shows_only_tiles(self, pixels: Pixels, calibration: GoogleCalibration) -> bool:
        return shows_only_tiles(pixels, calibration)

    def shows_only_header(self, pixels: Pixels, calibration: GoogleCalibration) -> bool:
        return shows_only_header(pixels, calibration)

    def fit_field(self, pixels: Pixels, field: Region) -> GoogleCalibration | None:
        return fit_field(pixels, field)
