"""Steps as plain sentences that name their pattern, their numbers and what they depend on."""

from collections.abc import Sequence

from bot.board import Board, Position, Tile
from bot.coach.phrases import counted, listed, place, places
from bot.coach.steps import Pattern, Step
from bot.solver.beyond import beyond
from bot.solver.rules import Clue, Tiles, overlap


def numbered_reasons(steps: Sequence[Step], board: Board, total: int | None) -> list[str]:
    return [f"{number}. {text}" for number, text in enumerate(reasons(steps, board, total), 1)]


def reasons(steps: Sequence[Step], board: Board, total: int | None) -> list[str]:
    """One sentence a step. They cite each other by their place in the list, from 1."""
    origins = dict.fromkeys(board.find(Tile.FLAG), "flagged")
    origins |= dict.fromkeys(board.find(Tile.MINE), "shown")
    sentences = []
    for number, step in enumerate(steps, 1):
        if step.pattern is Pattern.MINE_COUNT:
            argument = _mine_count(step, board, total or 0)
        else:
            argument = _givens(step, origins) + _argument(step, board)
        name = step.pattern.value.capitalize()
        sentences.append(f"{name}: {argument} {_verdict(step)}.")
        origins |= dict.fromkeys(step.tiles, f"step {number}")
    return sentences


def _givens(step: Step, origins: dict[Position, str]) -> str:
    def cited(tiles: Tiles) -> str:
        sources = dict.fromkeys(origins.get(tile, "found first") for tile in sorted(tiles))
        return f"({', '.join(sources)})"

    facts = []
    if mines := step.given_mines:
        noun = "the mine" if len(mines) == 1 else "the mines"
        facts.append(f"{noun} at {places(mines)} {cited(mines)}")
    if safe := step.given_safe:
        facts.append(f"{places(safe)} safe {cited(safe)}")
    return f"with {' and with '.join(facts)}, " if facts else ""


def _argument(step: Step, board: Board) -> str:
    """The words that lead up to the verdict."""
    match step.clues:
        case [clue] if step.safe:
            has = "has all its mines" if step.given else "touches no mine"
            return f"{named_number(clue, board)} {has}, so"
        case [clue]:
            room = counted(len(clue.tiles), "covered tile")
            if not beyond(board).isdisjoint(clue.tiles):
                room = f"{counted(len(clue.tiles), 'tile')}, with those out of view,"
            return f"{_needs(clue, board)} and has just {room} left, so"
        case [high, low] if high.tiles < low.tiles:
            shared = f"among tiles that all touch {named_number(low, board)}"
            return f"{_needs(high, board)} {shared}, which then needs no other, so"
        case [high, low] if overlap(high, low):
            shared = f"only {low.mines} can be among the tiles that they share"
            return f"{_needs(high, board)}, and {_needs(low, board)}: {shared}, so"
    numbers = _numbers(step, board)
    if step.pattern is Pattern.CASES:
        return f"whichever way the mines lie around {numbers},"
    reading = f"count as {step.pattern.value}" if step.given_mines else "stand in a line"
    return f"{numbers} {reading}. A 2 needs a mine out of reach of each 1 beside it, so"


def _mine_count(step: Step, board: Board, total: int) -> str:
    left = total - len(step.given_mines)
    if not left:
        return f"the total of {counted(total, 'mine')} is accounted for, so"
    to_find = f"{counted(left, 'mine')} of {total} {'is' if left == 1 else 'are'} still to be found"
    if not step.clues:
        return f"{to_find}, on just as many tiles, so"
    return f"{to_find}, and whichever way they lie around {_numbers(step, board)},"


def _verdict(step: Step) -> str:
    verdicts = []
    if mines := step.mines:
        verdicts.append(f"{places(mines)} {'is a mine' if len(mines) == 1 else 'are mines'}")
    if safe := step.safe:
        verdicts.append(f"{places(safe)} {'is' if len(safe) == 1 else 'are'} safe")
    return ", and ".join(verdicts)


def named_number(clue: Clue, board: Board) -> str:
    return f"the {board[clue.position].number or 'blank'} at {place(clue.position)}"


def _numbers(step: Step, board: Board) -> str:
    return listed([named_number(clue, board) for clue in step.clues])


def _needs(clue: Clue, board: Board) -> str:
    noun = "mine" if clue.mines == board[clue.position].number else "more mine"
    return f"{named_number(clue, board)} needs {counted(clue.mines, noun)}"
