"""Reads everything that one picture shows: the board, its state and its mine total."""

from dataclasses import replace

import numpy as np

from bot.board import Board, Edge, State, Tile
from bot.solver.totals import MineCounter, with_total
from bot.vision.classic.content import Contents, Shows, read_tiles
from bot.vision.classic.counter import read_counter
from bot.vision.classic.cuts import possible_cuts
from bot.vision.classic.position import (
    is_covered,
    is_mine,
    is_minesweeper,
    is_number,
    is_obscured,
    lacks_room,
    may_be_pressed,
    state_of,
)
from bot.vision.screenshot import Extent, SeenBoard, notes_on_reading
from bot.vision.tile_masks import UNREAD, positions, to_board
from calibration.classic.calibrated import ClassicCalibration
from calibration.classic.tiles import clipped_tiles, resample_all
from calibration.errors import NO_BOARD, HiddenBoardError, NoBoardError, may_be_cut_off
from calibration.pixels import Pixels
from calibration.unmarking import unmarked


def read_board(pixels: Pixels, calibration: ClassicCalibration, extent: Extent) -> SeenBoard:
    """Raises HiddenBoardError if the board is more cut off than the extent allows."""
    pixels, grid = np.ascontiguousarray(pixels), calibration.grid
    pixels = unmarked(pixels, grid)
    clipped = clipped_tiles(pixels, grid)
    contents = read_tiles(resample_all(pixels, grid), calibration.skin, clipped.ravel())
    contents = contents.reshape(clipped.shape)
    if not is_minesweeper(contents):
        raise NoBoardError(NO_BOARD)
    cut = _cut_edges(pixels, calibration, contents, extent)
    counter = read_counter(pixels, calibration.counter)
    state = state_of(contents, lambda: counter, cut)
    if state is None:
        raise HiddenBoardError(
            "Mines show, so the game is over, but the picture does not prove how it ended. "
            "Show the whole board with nothing over it, or start a new game."
        )
    board = _board(contents, state, cut)
    is_in_view = state.is_over or not is_obscured(contents)
    obscured = () if is_in_view else tuple(positions(contents == Shows.NO_TILE))
    marked = positions(contents == Shows.MARK)
    return SeenBoard(
        calibration,
        _with_total(board, contents, state, counter),
        state,
        obscured,
        notes_on_reading(board, state, obscured),
        fatal=next(iter(positions(contents == Shows.FATAL_MINE)), None),
        start=marked[0] if state is State.FRESH and len(marked) == 1 else None,
    )


def _cut_edges(
    pixels: Pixels, found: ClassicCalibration, contents: Contents, extent: Extent
) -> frozenset[Edge]:
    if extent is Extent.KNOWN_WHOLE:
        return frozenset()
    is_on_screen = extent is Extent.AS_ON_SCREEN
    cut = possible_cuts(pixels, found, contents, may_be_pasted=not is_on_screen)
    if cut and is_on_screen:
        raise may_be_cut_off(found.grid)
    # A part with no number may be the covered half of any game, in any look.
    if cut and not is_number(contents).any():
        raise may_be_cut_off(found.grid, "give --whole")
    return cut


def _board(contents: Contents, state: State, cut: frozenset[Edge]) -> Board:
    is_sure = is_number(contents) & ~may_be_pressed(contents, cut) & ~lacks_room(contents, cut)
    others = {
        Tile.FLAG: (contents == Shows.FLAG) | (contents == Shows.CROSS) & (state is State.LOST),
        Tile.COVERED: is_covered(contents),
        Tile.MINE: is_mine(contents),
    }
    return replace(
        to_board(np.where(is_sure, contents, UNREAD), others, Tile.UNKNOWN), cut_edges=cut
    )


def _with_total(
    board: Board, contents: Contents, state: State, counter: MineCounter | None
) -> Board:
    hidden = (contents == Shows.NO_TILE) | (contents == Shows.OTHER_INK) & (state is State.LOST)
    hidden |= (contents == Shows.CROSS) & (state is not State.LOST)
    if not is_covered(contents).any():
        # The board has opened wholly. Its flags are gone, but every mine shows.
        counter = MineCounter(len(board.find(Tile.MINE)) - len(board.find(Tile.FLAG)))
    return with_total(board, state, counter, hidden=int(hidden.sum()))
