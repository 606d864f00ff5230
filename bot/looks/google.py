"""Google Minesweeper."""

from bot.board import Button
from bot.looks.look import Behaviour, Look
from bot.vision.google.reader import GoogleReader
from bot.vision.observation import Reader
from bot.vision.screenshot import Screenshot, read_board
from calibration.calibrated import Calibration
from calibration.locate import confirm_board, find_boards
from calibration.pixels import Frame, Pixels


class Google(Look[Calibration]):
    name = "google"
    behaviour = Behaviour(
        restart_key="r",
        chord_button=Button.CHORD,
        hover_lights_tile=True,
        first_click_clears_flags=True,
        first_click_opens_patch=True,
        seconds_until_restart_offer=2.0,
    )

    def find(self, pixels: Pixels) -> list[Calibration]:
        return find_boards(pixels)

    def read(self, pixels: Pixels, calibration: Calibration, *, whole: bool) -> Screenshot:
        return read_board(pixels, calibration, whole=whole)

    def follow(
        self, calibration: Calibration, first: Frame, *, fresh: bool, menu_open: bool
    ) -> Reader:
        return GoogleReader(calibration, first, fresh=fresh, menu_open=menu_open)

    def confirm(self, pixels: Pixels, saved: Calibration) -> Calibration:
        return confirm_board(pixels, saved.grid).remembering(saved)
