"""Lay the mines of a game, once its first tile is chosen."""

import random
from enum import Enum

from bot.board import Level, Position, neighbourhoods
from bot.errors import InputError
from bot.solver import Effort, Solver

GOOGLE_DEALS = 20
"""Google's game spends 150 ms looking for a board that needs no guess. We try so many."""

NO_GUESS_TILES, MOST_NO_GUESS_DEALS = 400_000, 4000
"""How long to look for a board that logic clears, in tiles dealt: over 800 deals on Hard."""


class Rules(str, Enum):
    """How the first click is protected."""

    GOOGLE = "google"
    CLASSIC = "classic"
    MODERN = "modern"


def deal(
    level: Level, first: Position, rules: Rules, rng: random.Random, *, no_guess: bool = False
) -> frozenset[Position]:
    """Return where the mines are. With `no_guess`, logic alone clears the board."""
    room = _room(level, first, rules)
    if no_guess:
        return _deal_without_guess(level, first, rules, room, rng)
    mines = _lay(level, rules, room, rng)
    for _ in range(GOOGLE_DEALS - 1 if rules is Rules.GOOGLE else 0):
        if _logic_clears(level, mines, first, Effort.OVERLAPS):
            break
        mines = _lay(level, rules, room, rng)
    return mines


def dig_while_certain(
    solver: Solver, level: Level, mines: frozenset[Position], effort: Effort = Effort.COUNTING
) -> int:
    """Show the solver the number of each tile that it calls safe. Returns how many those were."""
    neighbours = neighbourhoods(level.columns, level.rows)
    opened = 0
    while solver.safe or solver.deduce(effort):
        for tile in list(solver.safe):
            solver.learn(tile, len(mines.intersection(neighbours[tile])))
            opened += 1
    return opened


def _room(level: Level, first: Position, rules: Rules) -> list[Position]:
    """The tiles that may hold a mine."""
    neighbours = neighbourhoods(level.columns, level.rows)
    if first not in neighbours:
        raise InputError(f"{list(first)} is off the board {level}. Start on one of its tiles.")
    kept_free = {first} if rules is Rules.CLASSIC else {first, *neighbours[first]}
    if rules is Rules.GOOGLE:
        column, row = first
        kept_free |= {(column - 2, row), (column + 2, row), (column, row - 2), (column, row + 2)}
    room = [tile for tile in neighbours if tile not in kept_free]
    if len(room) < level.mines:
        raise InputError(
            f"{level} leaves room for only {len(room)} mines under {rules.value} rules. "
            "Give fewer mines, or use classic rules."
        )
    return room


def _lay(
    level: Level, rules: Rules, room: list[Position], rng: random.Random
) -> frozenset[Position]:
    if rules is not Rules.GOOGLE:
        return frozenset(rng.sample(room, level.mines))
    neighbours = neighbourhoods(level.columns, level.rows)
    mines: set[Position] = set()
    surrounded = []
    for tile in rng.sample(room, len(room)):
        if mines.issuperset(neighbours[tile]):
            surrounded.append(tile)
        else:
            mines.add(tile)
        if len(mines) == level.mines:
            break
    # Only a nearly full board needs mines on tiles whose neighbours are all mines.
    return frozenset(mines.union(surrounded[: level.mines - len(mines)]))


def _deal_without_guess(
    level: Level, first: Position, rules: Rules, room: list[Position], rng: random.Random
) -> frozenset[Position]:
    deals = min(NO_GUESS_TILES // (level.columns * level.rows), MOST_NO_GUESS_DEALS)
    for _ in range(deals):
        mines = _lay(level, rules, room, rng)
        if _logic_clears(level, mines, first, Effort.COUNTING):
            return mines
    raise InputError(
        f"None of {deals} deals of {level} could do without a guess. Give fewer mines."
    )


def _logic_clears(
    level: Level, mines: frozenset[Position], first: Position, effort: Effort
) -> bool:
    solver = Solver(level.columns, level.rows, level.total)
    solver.learn_safe(first)
    opened = dig_while_certain(solver, level, mines, effort)
    return opened == level.columns * level.rows - level.mines
