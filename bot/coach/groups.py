"""The sets of tiles that a step's argument is about, and the letters and colours that name them."""

from itertools import cycle
from typing import NamedTuple

from bot.board import Position
from bot.coach.steps import Pattern, Step
from bot.solver.rules import NO_TILES, Clue, Tiles
from calibration.inks import TINTS

LETTERS = "ABCDEHJKLNPQRTUVWYZabdefghjkmnpqrtuy"
"""Without those that the terminal uses as marks, or that look like a digit or each other."""


class Group(NamedTuple):
    """So many mines lie among these covered tiles, whatever the layout."""

    tiles: Tiles
    mines: int


class Shading(NamedTuple):
    """Tiles that the words name by a letter. Those of one step never overlap."""

    letter: str
    tiles: Tiles
    colour: str
    are_mines: bool = False
    """A chain supposes them to be mines."""


def groups(step: Step) -> list[Group]:
    """Two numbers split their tiles into those that they share and those that they do not."""
    found = [] if pairs(step) else [Group(clue.tiles, clue.mines) for clue in step.clues]
    for high, low in pairs(step):
        shared, own = high.tiles & low.tiles, high.tiles - low.tiles
        found += Group(shared, low.mines), Group(own, len(own)), Group(low.tiles - shared, 0)
    if step.pattern is Pattern.MINE_COUNT:
        found += Group(step.safe, 0), Group(step.mines, len(step.mines))
    return [group for group in dict.fromkeys(found) if group.tiles]


def pairs(step: Step) -> list[tuple[Clue, Clue]]:
    """Where one number must put all of another's mines on the tiles that they share."""
    clues = step.clues
    if step.pattern in (Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE):
        return [(clues[1], clues[0]), (clues[-2], clues[-1])]
    if step.chain or step.is_bare or step.pattern in (Pattern.COUNT, Pattern.MINE_COUNT):
        return []
    return [(clues[0], clues[1])]


def colours(step: Step) -> dict[Position, str]:
    """The name of each number's colour. A bare statement does not tell its numbers apart."""
    return dict(zip(step.numbers, cycle(["white"] if step.is_bare else TINTS)))


def shadings(step: Step) -> list[Shading]:
    """Each has the colour of the number that limits it."""
    parts: list[tuple[Tiles, Clue, bool]] = []
    if step.chain:
        for link in step.chain.links:
            parts += (link.mines, link.clues[0], True), (link.safe, link.clues[-1], False)
    elif step.is_bare and step.clues:
        around = NO_TILES.union(*(clue.tiles for clue in step.clues))
        parts = [(around, step.clues[0], False)]
    elif step.pattern is Pattern.MINE_COUNT:
        parts = [(clue.tiles, clue, False) for clue in step.clues]
    elif pairs(step):
        high, low = pairs(step)[0]  # The other end of a run is its mirror image.
        parts = [(high.tiles & low.tiles, high if high.tiles < low.tiles else low, False)]
    colour = colours(step)
    return [
        Shading(letter, tiles, colour[clue.position], are_mines)
        for letter, (tiles, clue, are_mines) in zip(cycle(LETTERS), (it for it in parts if it[0]))
    ]
