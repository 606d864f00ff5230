"""Decides how many mines a board has, and whether that is proved or only assumed."""

from dataclasses import replace
from typing import NamedTuple

from bot.board import LEVEL_OF_SIZE, Board, MineTotal, Source, State, Tile
from bot.solver.clash import ImpossibleBoardError
from bot.solver.frontier import Frontier
from bot.solver.odds import find_odds, mine_range


class MineCounter(NamedTuple):
    """What a game's counter of mines less flags shows."""

    value: int
    digits: int | None = None
    """The places of a display that may clip a number. None if it writes every number out."""


def total_for(board: Board, given: int | None = None) -> MineTotal | None:
    """The total that the user gives, else the board's own, else that of the level of its size.

    A game's total says nothing of a part of it.
    """
    if board.cut_edges:
        return None
    if given is not None:
        return MineTotal(given, Source.USER)
    usual = None if board.custom else LEVEL_OF_SIZE.get((board.columns, board.rows))
    return board.total or (None if usual is None else MineTotal(usual.mines, Source.LEVEL))


def with_total(
    board: Board, state: State, counter: MineCounter | None, *, hidden: int = 0
) -> Board:
    """The board with the total that its picture proves, or else the likeliest that it allows.

    The counter has taken off every flag: those in view, and any on so many `hidden` tiles.
    """
    if board.cut_edges:
        return board
    tiles, shown_mines = board.columns * board.rows, len(board.find(Tile.MINE))
    flags = len(board.find(Tile.FLAG))
    counted = counter.value + flags if counter else 0
    unopened = len(board.find(Tile.COVERED, Tile.FLAG, Tile.MINE, Tile.UNKNOWN))
    # A board looks won, too, if the player has flagged safe tiles that no number touches.
    if state is State.WON and (hidden or _totals_that_fit(board).start == unopened):
        possible = {*range(max(1, counted if hidden else unopened), unopened + 1)}
        is_proof = len(possible) == 1
    elif counter and 0 < counted < tiles and counted + hidden >= shown_mines:
        # Where no flag is in view, a game in play is taken to have none out of view either.
        unseen = hidden if flags or state is State.LOST else 0
        possible = {*range(counted, counted + unseen + 1)}
        if if_clipped := _totals_if_clipped(counter, flags, tiles):
            possible = (possible | if_clipped).intersection(_totals_that_fit(board))
        is_proof = possible == {counted} and not hidden
    else:
        possible, is_proof = {*range(max(flags, shown_mines), tiles)}, False

    if is_proof:
        return replace(board, total=MineTotal(min(possible), Source.COUNTER))
    if (usual := total_for(board)) and usual.count in possible:
        return replace(board, total=usual)
    # A clipped sign leaves a likeliest total. A full display, or a hidden flag, leaves none.
    if counter and possible and not hidden and max(possible) <= counted:
        return replace(board, total=MineTotal(max(possible), Source.DOUBTED_COUNTER))
    return replace(board, custom=usual is not None)


def with_surer_total(earlier: Board, later: Board) -> Board:
    """A later picture of one game, unless an animation hid what the earlier said of the total."""
    is_later_proved = later.total and later.total.is_certain
    if not is_later_proved and (earlier.custom or (earlier.total and earlier.total.is_certain)):
        return replace(later, total=earlier.total, custom=earlier.custom)
    return later


def _totals_if_clipped(counter: MineCounter, flags: int, tiles: int) -> set[int]:
    """The other totals for which some game's display would show the same."""
    value, digits = counter
    if digits is None:
        return set()
    totals: set[int] = set()
    if value == 10**digits - 1:  # It stops at 999.
        totals.update(range(value + flags + 1, tiles))
    if value in (0, 1 - 10 ** (digits - 1)):  # It stops at 000, or at -99.
        totals.update(range(1, value + flags))
    if 0 < value < flags:  # It drops the minus.
        totals.add(flags - value)
    return totals


def _totals_that_fit(board: Board) -> range:
    """From the fewest mines that the numbers allow to the most. No true total is left out."""
    try:
        frontier = Frontier.of(board)
        odds = find_odds(frontier.clues(), frozenset(frontier.unsettled), None)
    except ImpossibleBoardError:
        return range(board.columns * board.rows)  # Numbers that clash rule nothing out.
    fewest = len(frontier.mines) + sum(part.fewest for part in odds.parts)
    return range(fewest, fewest + mine_range(odds.parts) + len(odds.outside.group) + 1)
