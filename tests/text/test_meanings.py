import json
import random

import pytest

from bot.board import Board, neighbourhoods
from bot.errors import InputError
from bot.solver.analysis import proved_mines
from bot.text.decoding import decode
from bot.text.notation import Legend
from bot.text.parsing import parse
from tests.support.outside import SHARED, needs_shared

TEXT_BOARDS = SHARED / "text-boards"


def rows_of(text, **marks):
    return "/".join(parse(text, Legend.of(**marks)).rows)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("uuu\n121", "###/121"),
        ("***\n121", "###/121"),
        ("***\n3**", "###/3##"),
        ("*1.\n11.", "*1./11."),
        ("1,-1\n1,-1", "1#/1#"),
        ("01.\n01.", ".1#/.1#"),
        ("1,1\n,\n1,1", "11/##/11"),
        ("1#1\n111\n   \n111\n1#1", "1#1/111/.../111/1#1"),
        ("?1#\n.1#", "?1#/.1#"),
        ("--?\n121", "##?/121"),
        ("-1*?\n-12?\n--1?", ".1F#/.12#/..1#"),
        ("B1ME\nB12E\nBB1E", ".1F#/.12#/..1#"),
        ("⬛1🚩⬜\n⬛12⬜\n⬛⬛1⬜", ".1F#/.12#/..1#"),
        ("#!#\n121", "#F#/121"),
        ("xxx\n131\n111", "###/131/111"),
        ('{"state": "won", "board": [".1?", ".11"]}', ".1?/.11"),
    ],
)
def test_marks_get_the_meanings_that_make_a_possible_board(text, rows):
    assert rows_of(text) == rows


def test_a_board_that_is_possible_inside_out_needs_an_option():
    with pytest.raises(InputError, match=r"'a' may be covered or blank.*--covered"):
        rows_of("a1c\na1c")
    assert rows_of("a1c\na1c", covered="a") == "#1./#1."
    assert rows_of("a1c\na1c", blank="a") == ".1#/.1#"


def test_a_mark_cannot_have_two_meanings():
    with pytest.raises(InputError, match="two meanings"):
        Legend.of(covered="x", flag="x")


def test_only_what_was_assumed_is_said():
    assert not parse(".1F#\n.12?").notes
    assert not parse("01x\n01x", Legend.of(covered="x")).notes
    assert "empty margin" in parse("0,1,#,\n0,1,#,").notes[0]
    assert "with 'x' as covered." in parse("01x\n01x").notes[0]


@needs_shared
def test_other_programs_notations():
    cases = json.loads((TEXT_BOARDS / "cases.json").read_text(encoding="utf-8"))
    assert cases
    for case in cases:
        text = decode((TEXT_BOARDS / case["file"]).read_bytes())
        if case["expect"] == "refuse":
            with pytest.raises(InputError, match="second board"):
                Board.parse(text)
        else:
            board = Board.parse(text)
            total = board.total and board.total.count
            assert (list(board.lines), total) == (case["board"], case["mines"]), case["file"]


def position(seed):
    """A game in progress, with some right flags: its rows, and its mines."""
    chance = random.Random(seed)
    columns, rows = chance.randint(6, 16), chance.randint(6, 12)
    around = neighbourhoods(columns, rows)
    start = chance.choice(list(around))
    far = [tile for tile in around if tile != start and tile not in around[start]]
    mines = set(chance.sample(far, columns * rows // 6))
    marks, waiting = {}, [start, *chance.sample(sorted(set(far) - mines), 3)]
    while waiting:
        if (tile := waiting.pop()) not in marks:
            marks[tile] = str(len(mines.intersection(around[tile])) or ".")
            waiting += around[tile] if marks[tile] == "." else ()
    seen = [mine for mine in sorted(mines) if marks.keys() & around[mine]]
    marks |= dict.fromkeys(seen[: seed % 3], "F")
    lines = ("".join(marks.get((x, y), "#") for x in range(columns)) for y in range(rows))
    return tuple(lines), mines


def boxed(rows):
    rule = "+---" * len(rows[0]) + "+\n"
    return rule + "".join(f"| {' | '.join(row)} |\n{rule}" for row in rows)


def labelled(rows):
    ruler = "  " + "".join(f"{column:>5}" for column in range(len(rows[0])))
    lines = (f"{y:>2}" + "".join(f"{mark:>5}" for mark in row) for y, row in enumerate(rows))
    return "\n".join([ruler, *lines])


LAYOUTS = {
    "run together": lambda rows: "\n".join(map("".join, rows)),
    "spaced": lambda rows: "\n".join(map(" ".join, rows)),
    "csv": lambda rows: "\n".join(",".join(map(str.strip, row)) for row in rows),
    "tabs": lambda rows: "\n".join("\t".join(map(str.strip, row)) for row in rows),
    "json": json.dumps,
    "boxed": boxed,
    "labelled": labelled,
}
NOTATIONS = [  # Covered, flag and blank.
    "#F.", "#F0", "xF.", "?F.", "?*-", ".F0", ".*0", ".F-", "-X.", "_!0", "*F0", "*F.", "HF0",
    "EMB", "#F-", "#P_", "■⚑□", "#F ", "?F ", " F0", ".F ", "~F0", "OF.",
    ("-1", "-2", "0"), ("9", "10", "0"), ("None", "F", "0"),
]  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_real_positions_in_any_notation_are_read_rightly_or_refused(layout):
    read = []
    for index, notation in enumerate(NOTATIONS):
        if layout == "run together" and max(map(len, notation)) > 1:
            continue
        marks = dict(zip("#F.", notation, strict=True))
        for seed in range(4 * index, 4 * index + 4):
            rows, _ = position(seed)
            text = LAYOUTS[layout]([[marks.get(mark, mark) for mark in row] for row in rows])
            try:
                board = Board.parse(text)
            except InputError:
                read.append(False)
            else:
                assert (board.lines, board.total) == (rows, None), text
                read.append(True)
    assert sum(read) >= 0.8 * len(read)


def test_the_solver_proves_only_real_mines():
    proved = [(proved_mines(Board(tuple(rows))), mines) for rows, mines in map(position, range(40))]
    assert all(found <= mines for found, mines in proved) and any(found for found, _ in proved)
    assert proved_mines(Board(("####", "1131"))) is None
