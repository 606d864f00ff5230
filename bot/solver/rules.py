"""Clues, the rules that settle tiles from one or two of them, and the reasons they give."""

from enum import Enum
from typing import NamedTuple

from bot.board import Position

Tiles = frozenset[Position]
NO_TILES: Tiles = frozenset()


class Clue(NamedTuple):
    """What the number at `position` still says: so many mines among these tiles."""

    position: Position
    tiles: Tiles
    mines: int


class Rule(Enum):
    """The kind of argument that settled some tiles."""

    SINGLE = "single"
    """One number has all its mines, or needs all its tiles."""
    SUBSET = "subset"
    """One number's tiles all touch a second number, which settles the second's other tiles."""
    OVERLAP = "overlap"
    """Two numbers share some tiles, which settles those they do not share."""
    COUNTING = "counting"
    """Every layout that fits the numbers agrees."""
    MINE_TOTAL = "mine total"
    """Every layout that fits the numbers and the mine total agrees. It may cite no number."""


class Reason(NamedTuple):
    """A rule, and the positions of the numbers that it was applied to."""

    rule: Rule
    numbers: tuple[Position, ...]


class Deduction(NamedTuple):
    """Tiles that are certain, and why."""

    safe: Tiles
    mines: Tiles
    reason: Reason


def single(clue: Clue) -> Deduction | None:
    """Settle the tiles of a number that needs none of them, or all."""
    if clue.mines == 0:
        return Deduction(clue.tiles, NO_TILES, Reason(Rule.SINGLE, (clue.position,)))
    if clue.mines == len(clue.tiles):
        return Deduction(NO_TILES, clue.tiles, Reason(Rule.SINGLE, (clue.position,)))
    return None


def overlap(high: Clue, low: Clue) -> Deduction | None:
    """Settle the tiles that two nearby numbers do not share."""
    mines = high.tiles - low.tiles
    # Once its own tiles are full, high still takes every mine that low has.
    if high.mines - len(mines) != low.mines or high.tiles == low.tiles:
        return None
    safe = low.tiles - high.tiles
    rule = Rule.OVERLAP if safe and mines else Rule.SUBSET
    return Deduction(safe, mines, Reason(rule, (high.position, low.position)))
