"""Judges tiles by their neighbours: which readings to doubt, and whether the game is over."""

from collections.abc import Callable

import numpy as np

from bot.board import Edge, State
from bot.vision.classic.content import Contents, Shows
from bot.vision.classic.digits import LEAST_GREY_DIGIT
from bot.vision.marks import count_around
from calibration.pixels import Mask

_WHOLE: frozenset[Edge] = frozenset()
_FEWEST_OBSCURED = 8  # Tiles.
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


def is_another_game(contents: Contents) -> bool:
    """Whether there are mines and even more of something else, but no sign of a single dig."""
    was_dug = (is_number(contents) & (contents > 0)) | (contents == Shows.FATAL_MINE)
    mines, others = is_mine(contents).sum(), (contents == Shows.OTHER_INK).sum()
    return bool(0 < mines < others and not was_dug.any())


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
    contents: Contents, counter: Callable[[], int | None], cut: frozenset[Edge] = _WHOLE
) -> State:
    """The counter is read only if the tiles look like a win."""
    numbers, unclear = is_number(contents), contents >= Shows.OTHER_INK
    # Text that lies over the board can hide a pennant.
    plainly_marked = (contents == Shows.MARK) & (count_around(unclear) == 0)
    unflagged = (contents == Shows.COVERED) | plainly_marked
    if (contents == Shows.FATAL_MINE).any() or (is_mine(contents).any() and unflagged.any()):
        return State.LOST
    if not numbers.any():
        return State.PLAYING if (contents == Shows.OTHER_INK).any() else State.FRESH
    hidden = contents == Shows.NO_TILE
    if cut or hidden.mean() >= _MOST_HIDDEN:
        return State.PLAYING
    if not unflagged.any() and counter() == 0:
        return State.WON
    # Not every game flags the last mines. But then each number has only mines left around it.
    unopened = is_covered(contents) | is_mine(contents)
    if hidden.any() or (count_around(unopened) != contents)[numbers].any():
        return State.PLAYING
    is_proved = not (unclear.any() or (unflagged & (count_around(numbers) == 0)).any())
    left = counter()
    is_won = left == (unopened & (contents != Shows.FLAG)).sum() or (is_proved and (left or 0) >= 0)
    return State.WON if is_won else State.PLAYING
