"""Steps as JSON has them, and as the API gives them."""

from collections.abc import Sequence

import msgspec

from bot.board import Board, Position
from bot.coach.groups import groups, shadings
from bot.coach.reasons import reasons
from bot.coach.steps import Chain, Step
from bot.solver.beyond import beyond
from bot.solver.rules import Tiles


class TileGroup(msgspec.Struct, frozen=True):
    """Covered tiles, the fewest and most mines in them, and their letter if the text gives one."""

    tiles: list[Position]
    least: int
    most: int
    letter: str | None


class ChainLink(msgspec.Struct, frozen=True):
    """What these numbers would force. The first link is only supposed, and the last is broken."""

    numbers: list[Position]
    safe: list[Position]
    mines: list[Position]


class ExplainedStep(msgspec.Struct, frozen=True):
    pattern: str
    numbers: list[Position]
    safe: list[Position]
    mines: list[Position]
    groups: list[TileGroup]
    chain: list[ChainLink]
    text: str


def explained(steps: Sequence[Step], board: Board) -> list[ExplainedStep]:
    unseen = beyond(board)
    return [
        ExplainedStep(
            step.pattern.value,
            list(step.numbers),
            sorted(step.safe),
            sorted(step.mines),
            _groups(step, unseen),
            _links(step.chain) if step.chain else [],
            text,
        )
        for step, text in zip(steps, reasons(steps, board), strict=True)
    ]


def steps_as_json(steps: Sequence[Step], board: Board) -> object:
    return msgspec.to_builtins(explained(steps, board))


def _groups(step: Step, unseen: Tiles) -> list[TileGroup]:
    """Tiles beyond a cut edge are left out, and may take some of a group's mines with them."""
    letters = {it.tiles: it.letter for it in shadings(step)}
    found = []
    for tiles, mines in groups(step):
        if seen := sorted(tiles - unseen):
            least, most = max(0, mines - len(tiles & unseen)), min(mines, len(seen))
            found.append(TileGroup(seen, least, most, letters.get(tiles)))
    return found


def _links(chain: Chain) -> list[ChainLink]:
    tile = [chain.tile]
    return [
        ChainLink([], [], tile) if chain.as_mine else ChainLink([], tile, []),
        *(
            ChainLink([clue.position for clue in it.clues], sorted(it.safe), sorted(it.mines))
            for it in chain.links
        ),
    ]
