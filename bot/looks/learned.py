"""Any other Minesweeper: its look is worked out from the picture and the rules.

Its finder and its readers are imported on first use, so that play on Google's game starts sooner.
"""

from dataclasses import replace

from bot.board import Button
from bot.looks.look import CORNER_SLACK, Behaviour, Look
from bot.vision.observation import Reader
from bot.vision.screenshot import Extent, Reading, SeenBoard, choose, note_choice
from calibration.errors import NO_BOARD, NoBoardError
from calibration.geometry import Region
from calibration.learned.calibrated import LearnedCalibration
from calibration.pixels import Frame, Pixels


class Learned(Look[LearnedCalibration]):
    behaviour = Behaviour(
        restart_key=None,
        chord_button=Button.DIG,  # In many games, a dig on a number is a chord.
        all_games_chord=False,
        hover_lights_tile=False,
        first_click_clears_flags=False,
        first_click_opens_patch=False,
        only_digs=True,
    )
    calibration_type = LearnedCalibration
    is_last_resort = True

    def find(self, pixels: Pixels) -> list[LearnedCalibration]:
        from bot.vision.learned.screenshot import read_boards

        shots = read_boards(pixels, Extent.AS_ON_SCREEN)
        return [it.calibration for it in shots if isinstance(it.calibration, LearnedCalibration)]

    def read(self, pixels: Pixels, calibration: LearnedCalibration, *, whole: bool) -> SeenBoard:
        """`whole` changes nothing, since this look never finds a part of a board on the screen."""
        from bot.vision.learned.screenshot import read_board

        return read_board(pixels, calibration)

    def read_saved(self, pixels: Pixels, choice: int, extent: Extent) -> Reading:
        from bot.vision.learned.screenshot import read_boards

        shots = read_boards(pixels, extent)
        shot = choose(shots, choice)
        grid = shot.calibration.grid
        notes = note_choice(len(shots), choice, grid) + shot.notes
        return Reading(replace(shot, notes=notes), pixels, grid.field)

    def follow(
        self, calibration: LearnedCalibration, first: Frame, *, fresh: bool, menu_open: bool
    ) -> Reader:
        from bot.vision.learned.reader import LearnedReader

        return LearnedReader(calibration)

    def confirm(self, pixels: Pixels, saved: LearnedCalibration) -> LearnedCalibration:
        """The saved board was whole, so an edge that is only in doubt does not count against it."""
        from calibration.learned.locate import fields_around

        self.read(pixels, saved, whole=True)  # This is the quicker to refuse.
        for grid, doubted in fields_around(pixels, saved.grid.field):
            is_same = (grid.columns, grid.rows) == (saved.grid.columns, saved.grid.rows)
            if grid.fills(saved.grid.field) and is_same:
                return replace(saved, grid=grid)
            if any(doubted) and grid.is_part_of(saved.grid):
                return saved
        raise NoBoardError(NO_BOARD)

    def fit_field(self, pixels: Pixels, field: Region) -> LearnedCalibration | None:
        """The user says that it is Minesweeper, so it may be fresh."""
        from bot.vision.learned.memory import kinds_if_fresh
        from calibration.learned.locate import fields_around

        for grid, _ in fields_around(pixels, field):
            if grid.fills(field, CORNER_SLACK):
                return LearnedCalibration(grid, kinds=kinds_if_fresh(pixels, grid))
        return None
