"""A board and its analysis as HTML, which a notebook shows in place of their `repr`."""

from collections.abc import Mapping
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from bot.board import Board, Position, Tile
from bot.coach.phrases import percent

if TYPE_CHECKING:
    from bot.solver import Analysis

_COVERED, _OPENED, _SAFE, _MINE, _GUESS = "#c5ced8", "#f4f1ea", "#8fdc9b", "#f4a09a", "#ffe066"
_CELL = "width:28px;height:28px;padding:0;text-align:center;"


class _Face(NamedTuple):
    text: str
    colour: str


def board_html(board: Board) -> str:
    return _table(board, {})


def analysis_html(analysis: "Analysis") -> str:
    """Each covered tile shows what is proved of it, or else its risk."""
    faces = {
        (column, row): _Face(f"<small>{escape(percent(risk))}</small>", _COVERED)
        for column, row in analysis.board.find(Tile.COVERED, Tile.FLAG)
        if (risk := analysis.probability[row][column]) is not None
    }
    if analysis.guess:
        faces[analysis.guess] = faces[analysis.guess]._replace(colour=_GUESS)
    faces |= dict.fromkeys(analysis.safe, _Face("✓", _SAFE))
    faces |= dict.fromkeys(analysis.mines, _Face("×", _MINE))
    return _table(analysis.board, faces)


def _table(board: Board, faces: Mapping[Position, _Face]) -> str:
    rows = [[_label(""), *map(_label, range(board.columns))]]
    rows += [[_label(row)] for row in range(board.rows)]
    for position, tile in board.tiles():
        text, colour = faces.get(position) or _plain_face(tile)
        style = f"{_CELL}color:#000;background:{colour};border:1px solid #fff"
        rows[position[1] + 1].append(f'<td title="{position}" style="{style}">{text}</td>')
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f'<table style="border-collapse:collapse;font:13px sans-serif">{body}</table>'


def _label(number: int | str) -> str:
    return f'<th style="{_CELL}font-weight:normal;opacity:.6">{number}</th>'


def _plain_face(tile: Tile) -> _Face:
    text = "" if tile in (Tile.COVERED, Tile.BLANK) else f"<b>{tile.value}</b>"
    return _Face(text, _COVERED if tile.number is None else _OPENED)
