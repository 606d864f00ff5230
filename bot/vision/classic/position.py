"""Judges tiles by their neighbours: which readings to doubt, and whether the game is over."""

from collections.abc import Callable

import numpy as np

from bot.board import Edge, State
from bot.solver.totals import MineCounter
from bot.vision.classic.content import Contents, Shows
from bot.vision.classic.digits import LEAST_GREY_DIGIT
from bot.vision.tile_masks import count_around
from calibration.pixels import Mask

_WHOLE: frozenset[Edge] = frozenset()
_FEWEST_OBSCURED = 8  # Tiles.
_MOST_UNDER_A_TOOLTIP = 8  # Tiles.
_MOST_HIDDEN = 0.03  # The share of the tiles that a page's words on a win may hide.


def is_number(contents: Contents) -> Mask:
    return contents < Shows.COVERED


def is_covered(contents: Contents) -> Mask:
    """With or without a flag."""
    return (contents >= Shows.COVERED) & (contents <= Shows.FLAG)


def is_mine(contents: Contents) -> Mask:
    return (contents >= Shows.MINE) & (contents <= Shows.FATAL_MINE)


def is_obscured(contents: Contents) -> bool:
    """Whether more is hidden than a pointer and its tooltip hide."""
    return int((contents == Shows.NO_TILE).sum()) >= min(_FEWEST_OBSCURED, *contents.shape)


def is_minesweeper(contents: Contents) -> bool:
    """Whether the tiles prove a game in this look, and not just a grid of grey squares."""
    digits = is_number(contents) & (contents > 0) & ~lacks_room(contents, frozenset(Edge))
    unread = (contents == Shows.OTHER_INK).sum()
    if not is_covered(contents).any():
        # Only the rules tell a board that has opened wholly from a table of numbers.
        agree = digits & (count_around(is_mine(contents) | (contents == Shows.CROSS)) >= contents)
        return bool(agree.sum() > (digits & ~agree).sum() + unread)
    # A tooltip leaves a few tiles unread, but it shows no mine.
    is_excused = unread <= _MOST_UNDER_A_TOOLTIP and not is_mine(contents).any()
    dug = digits & (contents < LEAST_GREY_DIGIT) | (contents == Shows.FATAL_MINE)
    return bool(is_excused or unread <= dug.sum())


def lacks_room(contents: Contents, cut: frozenset[Edge] = _WHOLE) -> Mask:
    """The numbers with fewer tiles around them that can be mines than they claim."""
    may_hide_a_mine = contents >= LEAST_GREY_DIGIT  # Such a digit may be a tooltip's.
    return is_number(contents) & (contents > count_around(may_hide_a_mine, cut) - may_hide_a_mine)


def may_be_pressed(contents: Contents, cut: frozenset[Edge] = _WHOLE) -> Mask:
    """The blanks that may be covered tiles with a button held on them, or on a number beside them.

    A real blank has opened all its neighbours, unless a flag stopped it.
    """
    blank = contents == 0
    beside_covered = count_around(is_covered(contents) | lacks_room(contents, cut)) > 0
    doubted = blank & beside_covered
    is_amid_doubted = count_around(doubted) == count_around(np.ones_like(blank)) - 1
    return np.asarray(doubted | blank & is_amid_doubted)


def state_of(
    contents: Contents, counter: Callable[[], MineCounter | None], cut: frozenset[Edge] = _WHOLE
) -> State | None:
    """None if mines show, so that the game is over, but nothing proves how it ended.

    The counter is read only if the tiles look like a win.
    """
    if is_covered(contents).all():
        return State.FRESH
    # Text that lies over the board can hide a pennant.
    plainly_marked = (contents == Shows.MARK) & (count_around(contents >= Shows.OTHER_INK) == 0)
    unflagged = (contents == Shows.COVERED) | plainly_marked
    shows_mines = is_mine(contents).any()
    is_unfinished = unflagged.any() or (contents == Shows.CROSS).any()
    if (contents == Shows.FATAL_MINE).any() or (shows_mines and is_unfinished):
        return State.LOST
    if not cut and _is_won(contents, unflagged, counter):
        return State.WON
    return None if shows_mines else State.PLAYING


def _is_won(contents: Contents, unflagged: Mask, counter: Callable[[], MineCounter | None]) -> bool:
    numbers, hidden = is_number(contents), contents == Shows.NO_TILE
    unopened = is_covered(contents) | is_mine(contents)
    # Not every game flags the last mines. But in all, each number has only mines left around it.
    spare = count_around(unopened) - contents
    is_plain = numbers & (contents < LEAST_GREY_DIGIT)
    if not numbers.any() or hidden.mean() >= _MOST_HIDDEN or (spare[is_plain] > 0).any():
        return False
    left = shown.value if (shown := counter()) else None
    if not unflagged.any() and left == 0:
        return True
    if hidden.any() or spare[numbers].any():
        return False
    is_unclear = (contents >= Shows.OTHER_INK) | unflagged & (count_around(numbers) == 0)
    unflagged_mines = int((unopened & (contents != Shows.FLAG)).sum())
    return left == unflagged_mines or (not is_unclear.any() and (left or 0) >= 0)
