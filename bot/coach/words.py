"""Advice in words, one paragraph a string."""

from collections.abc import Iterator

from bot.board import Edge, Position, State, Tile
from bot.coach.advice import Advice, is_unopened
from bot.coach.phrases import counted, listed, percent, place, places
from bot.coach.reasons import reasons
from bot.solver import Rule

_ENDINGS = {
    State.WON: "This game is won. Start a new one for more hints.",
    State.LOST: "This game is lost. Start a new one for more hints.",
}


def words(advice: Advice, *, brief: bool = False) -> list[str]:
    """The reasons, then all that is certain. Brief words explain only the first move."""
    if advice.state.is_over:
        return [_ENDINGS[advice.state]]
    steps = advice.first_move if brief else advice.steps
    return [
        *reasons(steps, advice.board, advice.total),
        *_guess(advice),
        *_certainties(advice, brief=brief),
        *_caveats(advice),
    ]


def review_loss(before: Advice) -> list[str]:
    """Whether a loss could have been helped, given the position before it."""
    if safe := before.analysis.safe:
        return [
            f"This game is lost, and a safe move existed: {places(safe)}.",
            *reasons(before.first_move, before.board, before.total),
        ]
    verdict = "This game is lost, but no safe move existed: you had to guess."
    if guess := before.analysis.guess:
        verdict += (
            f" The best guess was {place(guess)}, at a risk of {percent(before.risk(guess))}."
        )
    return [verdict, *_unread(before)]


def _certainties(advice: Advice, *, brief: bool) -> Iterator[str]:
    lists = {
        "Wrong flags, to take off": advice.wrong_flags,
        "Ready to chord": advice.chords,
        "Safe": advice.analysis.safe,
        "Mines": advice.analysis.mines - advice.flags,
        "Mines, rightly flagged": () if brief else advice.right_flags,
    }
    return (f"{title}: {places(tiles)}." for title, tiles in lists.items() if tiles)


def _guess(advice: Advice) -> Iterator[str]:
    """What to do when no tile is safe."""
    board, guess = advice.board, advice.analysis.guess
    if guess is None:
        if not advice.analysis.safe and not board.find(Tile.UNKNOWN):
            yield _nothing_to_dig(advice)
        return
    if is_unopened(board):
        yield f"Nothing is open yet. In Google's game the first click is safe: try {place(guess)}."
        return
    yield "No tile is certain to be safe." if advice.analysis.mines else "Nothing is certain."
    for tiles in advice.fifty_fifties:
        yield f"{places(tiles)} are a true 50/50: no number will ever settle them."
    yield _best_guess(advice, guess)


def _nothing_to_dig(advice: Advice) -> str:
    if advice.board.cut_edges:
        return "Nothing is left to dig in this part of the board."
    if advice.total_is_assumed and _rests_on_total(advice):
        return f"If there are {advice.total} mines, every other tile is open and the game is won."
    return "Every tile without a mine is open: this game is won."


def _rests_on_total(advice: Advice) -> bool:
    return any(found.reason.rule is Rule.MINE_TOTAL for found in advice.analysis.deductions)


def _best_guess(advice: Advice, guess: Position) -> str:
    chance = percent(advice.risk(guess))
    if not advice.analysis.exact:
        chance = f"about {chance}"
    sentence = f"The best guess is {place(guess)}: its chance of being a mine is {chance}."
    safest = min(advice.board.find(Tile.COVERED, Tile.FLAG), key=advice.risk)
    if any(guess in tiles for tiles in advice.fifty_fifties):
        sentence += " Waiting will not improve it."
    elif percent(advice.risk(safest)) != percent(advice.risk(guess)):
        sentence += (
            f" {place(safest)} is safer, at {percent(advice.risk(safest))}, "
            "but judged less likely to lead to a win."
        )
    if guess in advice.flags:
        sentence += " Take its flag off first."
    return sentence


def _unread(advice: Advice) -> Iterator[str]:
    if unread := advice.board.find(Tile.UNKNOWN):
        yield f"With {counted(len(unread), 'tile')} unreadable (?), more may be certain than this."


def _caveats(advice: Advice) -> Iterator[str]:
    yield from _unread(advice)
    if advice.board.find(Tile.MINE):
        yield "Each * counts as a known mine. If one went off, the game is already lost."
    if cut := [edge.value for edge in Edge if edge in advice.board.cut_edges]:
        yield (
            f"This may be only part of a board, so the {listed(cut)} "
            f"{'edge counts' if len(cut) == 1 else 'edges count'} as open, no mine total is used, "
            "and the odds are estimates. If it is all of the board, give --whole."
        )
        return
    if advice.total is None:
        yield "The mine total is unknown, so the odds are estimates. Give it with --mines."
        return
    yield f"This assumes {counted(advice.total, 'mine')} in all."
    if advice.total_is_assumed and _rests_on_total(advice):
        yield "Only the board's size suggests that total. If yours differs, give it with --mines."
    if not advice.analysis.exact:
        yield "The board is too tangled to count in full, so the odds are estimates."
