"""Steps as plain sentences that name their pattern, and give the whole argument."""

from collections.abc import Sequence

from bot.board import Board, Tile
from bot.coach.groups import pairs
from bot.coach.names import ByMark, ByPlace
from bot.coach.phrases import counted, listed
from bot.coach.steps import Chain, Link, Pattern, Step
from bot.solver.rules import NO_TILES, Clue, Tiles

_NO_SHORT_CHAIN = "No short chain of reasons shows this: it takes trying every layout."


def numbered_reasons(steps: Sequence[Step], board: Board) -> list[str]:
    return [f"{number}. {text}" for number, text in enumerate(reasons(steps, board), 1)]


def reasons(steps: Sequence[Step], board: Board) -> list[str]:
    """One text a step, with coordinates. They cite each other by their place, from 1."""
    origins = dict.fromkeys(board.find(Tile.FLAG), "flagged")
    origins |= dict.fromkeys(board.find(Tile.MINE), "shown")
    origins |= {at: str(number) for number, step in enumerate(steps, 1) for at in step.tiles}
    return [_reason(ByPlace(step, board, origins)) for step in steps]


def pictured_reason(step: Step, board: Board) -> str:
    """The same, to be read beside the step's drawing."""
    return _reason(ByMark(step, board, {}))


def _reason(names: ByPlace) -> str:
    step = names.step
    if step.pattern is Pattern.MINE_COUNT:
        argument = _mine_count(step, names)
    else:
        argument = names.givens() + _argument(step, names)
    return f"{step.pattern.value.capitalize()}: {argument}"


def _argument(step: Step, names: ByPlace) -> str:
    if step.chain:
        return _chain(step.chain, names) + names.footnote()
    if step.is_bare:
        return f"{_whichever_way('the mines', step, names)} {_NO_SHORT_CHAIN}{names.footnote()}"
    if step.pattern is Pattern.COUNT:
        return f"{_count(step.clues[0], names)}, so {_verdict(names, step.mines, step.safe)}."
    (high, low), *other_end = pairs(step)
    shared, number = high.tiles & low.tiles, names.number
    group, letter = names.group(shared), names.letter(shared)
    mines, safe = _verdict(names, mines=step.mines), _verdict(names, safe=step.safe)
    if high.tiles == shared:
        return (
            f"{_needs(high, names)} in {group}. All of {letter} touches {number(low)}, "
            f"which then needs no other, so {_verdict(names, step.mines, step.safe)}."
        )
    limit = (
        f"{_needs(high, names)}, but {group} can hold only {low.mines}, "
        f"since {_needs(low, names, 'just ')}."
    )
    own = "its only tile" if high.mines - low.mines == 1 else "all its tiles"
    said = f"{limit} So {number(high)} must use {own} outside {letter}"
    if other_end:
        said += f". The same goes from the other end, so {mines}." if mines else "."
        return said + f" They fill {names.numbers()}, so {safe}." * bool(safe)
    said += f": {mines}." if mines else "."
    return said + f" And {letter} then fills {number(low)}, so {safe}." * bool(safe)


def _count(clue: Clue, names: ByPlace) -> str:
    if not clue.mines:
        has = "has all its mines" if names.step.given else "touches no mine"
        return f"{names.number(clue)} {has}"
    if not names.out_of_view(clue.tiles):
        room = counted(len(clue.tiles), "covered tile")
    else:
        room = f"{counted(len(clue.tiles), 'tile')}, with those out of view,"
    return f"{_needs(clue, names)} and has just {room} left"


def _chain(chain: Chain, names: ByPlace) -> str:
    step, (*links, clash) = names.step, chain.links
    said = [f"suppose {names.settled(step.tiles)} were {'a mine' if chain.as_mine else 'safe'}."]
    said += [f"T{_link(link, names)[1:]}." for link in links]
    match clash.needy, clash.full:
        case Clue() as needy, Clue() as full:
            fault = f"need more mines on shared tiles than {names.number(full)} allows"
            said.append(f"But {names.number(needy)} would {fault}.")
        case needy, _:
            fault = "too few tiles left for its mines" if needy else "too many mines"
            said.append(f"But {names.number(clash.clues[0])} would have {fault}.")
    return names.between_links.join([*said, f"So {_verdict(names, step.mines, step.safe)}."])


def _link(link: Link, names: ByPlace) -> str:
    match link.needy, link.full:
        case Clue() as needy, Clue() as full:
            cause = (
                f"{names.number(needy)} needs all that {names.number(full)} allows on shared tiles"
            )
        case needy, _:
            has = "needs its remaining tiles" if needy else "has all its mines"
            cause = f"{names.number(link.clues[0])} {has}"
    results = []
    if link.mines:
        as_mines = "a mine" if len(link.mines) == 1 else "all mines"
        results.append(f"{names.group(link.mines)} would be {as_mines}")
    if link.safe:
        results.append(f"{names.group(link.safe)} would be safe")
    return f"{cause}, so {listed(results)}"


def _mine_count(step: Step, names: ByPlace) -> str:
    left, verdict = step.mines_left or 0, _verdict(names, step.mines, step.safe)
    total = left + len(step.given_mines)
    if not left:
        return f"the total of {counted(total, 'mine')} is accounted for, so {verdict}."
    to_find = f"{counted(left, 'mine')} of {total} {'is' if left == 1 else 'are'} still to be found"
    if not step.clues:
        return f"{to_find}, on just as many tiles, so {verdict}."
    if step.is_bare:
        return f"{to_find}, and {_whichever_way('they', step, names)} {_NO_SHORT_CHAIN}"
    held = [f"{names.group(it.tiles)} holds {it.mines} for {names.number(it)}" for it in step.clues]
    rest = left - sum(clue.mines for clue in step.clues)
    leaves = f"{rest}, for just as many other tiles" if rest else "none for any other tile"
    return f"{to_find}. {listed(held)}. That leaves {leaves}, so {verdict}."


def _whichever_way(mines: str, step: Step, names: ByPlace) -> str:
    verdict = _verdict(names, step.mines, step.safe)
    return f"whichever way {mines} lie in A, around {names.numbers()}, {verdict}."


def _verdict(names: ByPlace, mines: Tiles = NO_TILES, safe: Tiles = NO_TILES) -> str:
    verdicts = []
    if mines:
        verdicts.append(f"{names.settled(mines)} {'is a mine' if len(mines) == 1 else 'are mines'}")
    if safe:
        verdicts.append(f"{names.settled(safe)} {'is' if len(safe) == 1 else 'are'} safe")
    return ", and ".join(verdicts)


def _needs(clue: Clue, names: ByPlace, only: str = "") -> str:
    noun = "mine" if clue.mines == names.board[clue.position].number else "more mine"
    return f"{names.number(clue)} needs {only}{counted(clue.mines, noun)}"
