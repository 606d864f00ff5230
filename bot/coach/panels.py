"""A panel is marks on a board, with words that need no coordinates. The first holds the answer."""

from dataclasses import replace
from typing import NamedTuple

from bot.board import Board, Position, Tile
from bot.coach.advice import Advice
from bot.coach.marks import Framed, Marks, step_marks
from bot.coach.phrases import percent
from bot.coach.proof import told
from bot.coach.reasons import pictured_reason
from bot.coach.reveal import Reveal
from bot.coach.steps import Step
from bot.coach.words import gist


class Panel(NamedTuple):
    text: str
    marks: Marks

    def after(self, words: str) -> "Panel":
        return self._replace(text=f"{words}\n{self.text}".strip())


def hint_panels(advice: Advice, reveal: Reveal) -> list[Panel]:
    """No more than the user asked to be told."""
    said, move, analysis = gist(advice, reveal), advice.first_move, advice.analysis
    if reveal is Reveal.NONE:
        return [Panel(said, Marks())]
    if not reveal.names_tiles:
        numbers = {at for step in told(move) for at in step.numbers if reveal is Reveal.PATTERN}
        framed = tuple(Framed(at, "yellow") for at in sorted(numbers))
        return [Panel(said, Marks(numbers=framed) if framed else Marks(area=advice.area))]
    if move and reveal is Reveal.MOVE:
        (text, marks), *earlier = proof_panels(move, advice.board)
        marks = replace(marks, known_safe=marks.known_safe | advice.wrong_flags)
        return [Panel(f"{text}\n{said}".strip(), marks), *earlier]
    odds, elsewhere = _odds(advice)
    marks = Marks(guess=analysis.guess, odds=odds)
    if reveal is Reveal.MOVE:
        return [Panel(said + elsewhere, marks)]
    overview = Panel(said + elsewhere, replace(marks, safe=analysis.safe, mines=analysis.mines))
    return [overview, *_step_panels(advice.steps, advice.board)]


def proof_panels(proof: tuple[Step, ...], board: Board) -> list[Panel]:
    """The deciding step, and then those that it leans on."""
    panels = _step_panels(told(proof), board)
    return panels[-1:] + panels[:-1]


def _step_panels(steps: tuple[Step, ...], board: Board) -> list[Panel]:
    return [
        Panel(pictured_reason(step, board), step_marks(step, board)).after(
            f"Step {number} of {len(steps)}." if len(steps) > 1 else ""
        )
        for number, step in enumerate(steps, 1)
    ]


def _odds(advice: Advice) -> tuple[dict[Position, float], str]:
    """Those beside the numbers, and a sentence for the other tiles, which all have the same."""
    board, analysis = advice.board, advice.analysis
    covered = [] if advice.state.is_over else board.find(Tile.COVERED, Tile.FLAG)
    odds, elsewhere = {}, ""
    for tile in sorted(set(covered) - analysis.safe - analysis.mines - {analysis.guess}):
        if any(board[other].number is not None for other in board.neighbours(tile)):
            odds[tile] = advice.risk(tile)
        elif not board.is_unopened:
            elsewhere = (
                f" Each tile that touches no number has a risk of {percent(advice.risk(tile))}."
            )
    return odds, elsewhere
