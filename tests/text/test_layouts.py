import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import Board, Tile
from bot.cli.board_view import board_view
from bot.errors import InputError
from bot.text.cleaning import MAX_TEXT
from bot.text.decoding import decode
from bot.text.notation import Legend
from bot.text.parsing import parse

CLEAN = Board((".1F#", ".12#", "..1#"))


@pytest.mark.parametrize(
    "text",
    [
        ".1F#\n.12#\n..1#",
        "01f#\r\n012#\r\n001#\r\n\x1a",
        "\n\n    .1F#  \r\r     .12#\n  \n\t..1#\n\n",
        ". 1 F #\n. 1 2 #\n. . 1 #",
        "0\t1\tF\t#\n0\t1\t2\t#\n0\t0\t1\t#",
        "sep=;\n0;1;F;#;\n0;1;2;#;\n0;0;1;#;\n;;;;",
        '"0","1","F","#"\n"0","1","2","#"\n"0","0","1","#"',
        "Hard, 2nd try\n=====\n.1F#\n.12#\n..1#",
        "# Board 12\n```text\n.1Fx\n.12X\n..1x\n```",
        ".1F-\n.12-\n..1-",
        "·1🚩⬛\n·1️⃣2⬛\n··1⬛",
        "+----+\n|.1F#|\n|.12#|\n|..1#|\n+----+",
        "| | | | |\n|---|:-:|---|---|\n|.|1|F|#|\n|.|1|2|#|\n|.|.|1|#|",
        "| . | 1 | F | # |\n| --- | --- | --- | --- |\n| . | 1 | 2 | # |\n| . | . | 1 | # |",
        "  1 2 3 4\n1 . 1 F #\n2 . 1 2 #\n3 . . 1 #",
        ",0,1,2,3\n0,0,1,F,#\n1,0,1,2,#\n2,0,0,1,#",
        "  a b c d\n3 . 1 F # 3\n2 . 1 2 # 2\n1 . . 1 # 1\n  a b c d",
        "  ABCD\nA .1F#\nB .12#\nC ..1#",
        "1 | . 1 F #\n2 | . 1 2 #\n3 | . . 1 #",
        "1: .1F#\n2: .12#\n3: ..1#",
        "row,c1,c2,c3,c4\nr1,0,1,F,#\nr2,0,1,2,#\nr3,0,0,1,#",
        "  0 1 2 3\n---------\n0 . 1 F #\n1 . 1 2 #\n2 . . 1 #",
        "Saved 2024-01-05\n.1F#\n.12#\n..1#\nWhat now?",
        "[ ][1][F][#]\n[ ][1][2][#]\n[ ][ ][1][#]",
        "| 1F#|\n| 12#|\n|  1#|",
        ",1,F,#\n,1,2,#\n,,1,#",
        "0.0e+00 1.0e+00 F #\n0.0e+00 1.0e+00 2.0e+00 #\n0.0e+00 0.0e+00 1.0e+00 #",
        "0.0,1.0,F,#\n0.0,1.0,2.0,#\n0.0,0.0,1.0,#",
        "[[' ' '1' 'F' '#']\n [' ' '1' '2' '#']\n [' ' ' ' '1' '#']]",
        "board = [\n    [0, 1, 'F', None],\n    [0, 1, 2, None],\n    [0, 0, 1, None],\n]",
        "array([[ 0.,  1., -2., nan],\n       [ 0.,  1.,  2., nan],\n       [ 0.,  0.,  1., nan]])",
        "{0, 1, 'F', '#'},\n{0, 1, 2, '#'},\n{0, 0, 1, '#'}",
        "1 .1F#\n2 .12#\n3 ..1#",
        '[".1F#", ".12#", "..1#"]',
        '[[0, 1, "F", "#"], [0, 1, 2, "#"], [0, 0, 1, "#"]]',
        "[[0, 1, 'F', '#'],\n [0, 1, 2, '#'],\n [0, 0, 1, '#']]",
        str([list(line) for line in CLEAN.lines]),
        json.dumps({"state": "playing", "board": CLEAN.lines}, indent=2),
    ],
)
def test_the_usual_ways_to_write_a_board_agree(text):
    assert Board.parse(text) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Line 1, column 1: there is no row"),
        ("Board", "Line 1, column 1: there is no row"),
        ("###\n12\n###", "Line 2, column 2: this row is 2 wide, but the one on line 1 is 3"),
        ("2024\n###\n121", "Line 1, column 4: this row is 4 wide"),
        ("Title\n#Z#\n121", "Line 2, column 2: 'Z' has no clear meaning"),
        ("##abc#\n111111", "Line 1, column 3: 'a' has no clear meaning"),
        ("about 0,1,#\n0,1,#\n0,1,#", "Line 1, column 7: the separator changes"),
        ("0,1,-1\n0,1,-1\n0,1,nan", "Line 3, column 5: 'nan' has no clear meaning"),
        ("###\n191", "Line 2, column 2: '9' has no clear meaning"),
        ("#1 1#\n#1 1#", "Line 1, column 1: '#1' is not one tile"),
        ("# #1 1\n# # 1 1", "Line 1, column 3: '#1' is not one tile"),
        ("###\n1 1", "Line 2, column 2: an empty cell has no clear meaning"),
        (" 11\n11 ", "Line 1, column 1: an empty cell has no clear meaning"),
        ("#,1,,1\n#,1,,1", "Line 1, column 5: an empty cell has no clear meaning"),
        ("[# #; 1 1]", "Line 1, column 4: the separator changes"),
        ("#x#\n121", "Line 1, column 2: 'x' has no clear meaning"),
        ('[[null, 1], ["#", 1]]', "Line 1, column 2: 'null' has no clear meaning"),
        ("    1#\n  111#\n  ####", "Line 1, column 1: the spaces before the rows may be"),
        ("#1. <- I am stuck\n#1.\n#1.", "Line 1, column 5: '<' has no clear meaning"),
        ("###\n121\n\n###\n121", "Line 4, column 1: a second board"),
        ("###\n121\n\n##\n11", "Line 4, column 1: a second board"),
        ("```\n###\n121\n```\n```\n###\n121\n```", "Line 6, column 1: a second board"),
        ("Before\n###\n121\nAfter that\n###\n121", "Line 4, column 1: there are words between"),
        ("# # #   # # #\n1 2 1   1 2 1", "Line 1, column 7: an empty cell has no clear"),
        ('[[["#", 1]], [["#", 1]]]', "Line 1, column 1: this data holds more than one board"),
        ("#" * 101, "Line 1, column 101: the board is too large"),
        ("#\n" * 101, "Line 101, column 1: the board is too large"),
        pytest.param("#" * (MAX_TEXT + 1), "over 1 MB", id="long"),
        pytest.param("#\n" * 400_000, "too many lines", id="tall"),
        pytest.param("[" * 100_000, "there is no row", id="deep"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Board.parse(text)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_the_encodings_of_windows_are_read(encoding):
    assert Board.parse(decode(f"Démineur\r\n{CLEAN}\r\n".encode(encoding))) == CLEAN


@pytest.mark.parametrize("encoding", ["gbk", "shift_jis"])
@pytest.mark.parametrize("title", ["", "マインスイーパー\n", "地雷原の問題\n"])
@pytest.mark.parametrize(
    "rows", ["..1#\n123#\n####", "□□1■\n123■\n■■■■", "0 0 1 ■\n1 2 3 ■\n■ ■ ■ ■"]
)
def test_chinese_and_japanese_code_pages_are_read(encoding, title, rows):
    assert Board.parse(decode((title + rows).encode(encoding))).lines == ("..1#", "123#", "####")


@pytest.mark.parametrize("text", ["··1#\n123#", "Größe 4×2\n··1#\n123#", "Démineur…\n..1#"])
def test_western_text_is_not_taken_for_chinese(text):
    assert decode(text.encode("cp1252")) == text


def test_a_binary_file_is_refused():
    with pytest.raises(InputError, match="neither text nor an image"):
        decode(b"PK\x03\x04\x14\0\0\0")


def test_two_rows_that_start_with_one_and_two_are_not_taken_for_numbered_rows():
    assert Board.parse("1 # #\n2 # #") == Board(("1##", "2##"))


def test_a_stray_empty_line_does_not_split_a_board():
    assert Board.parse("..1#\n123#\n\n####\n####") == Board(("..1#", "123#", "####", "####"))


@pytest.mark.parametrize(
    "text", [",1,,2,,3,\n,,,,,,\n1,,,,,,", "  2    \n 1   1 \n   1   ", "1,,\n,,\n2,,1\n,,\n3,,1"]
)
def test_numbers_among_empty_tiles_are_not_taken_for_labels_or_a_total(text):
    rows = [line.split(",") if "," in line else line for line in text.splitlines()]
    expected = tuple("".join(mark.strip() or "#" for mark in row) for row in rows)
    assert parse(text, Legend.of(covered=" ")).rows == expected


def boards(marks, narrowest=1):
    """Any tiles, possible or not. With a covered one among them, our marks are never doubted."""

    def rows(columns):
        row = st.text(marks, min_size=columns, max_size=columns)
        return st.lists(row, min_size=1, max_size=12)

    any_rows = st.integers(narrowest, 23).flatmap(rows)
    return any_rows.filter(lambda lines: "#" in "".join(lines)).map(
        lambda lines: Board(tuple(lines))
    )


ALL_MARKS = "".join(tile.value for tile in Tile)


@given(boards(ALL_MARKS))
def test_a_printed_board_reads_back(board):
    assert Board.parse(str(board)) == board


@given(boards(ALL_MARKS, narrowest=3))
def test_a_board_copied_from_the_terminal_reads_back(board):
    assert Board.parse(board_view(board).plain) == board


@given(boards("#F.12"), st.sampled_from([" ", "  ", ",", ", ", ";", "\t", "|", " | "]))
def test_a_separator_changes_nothing(board, separator):
    assert Board.parse("\n".join(map(separator.join, board.lines))) == board


@given(st.binary() | st.text('#F.0129x-?* \t\r\n,;|"[]{}+=`abc').map(str.encode))
def test_any_file_gives_a_board_or_a_clear_error(data):
    try:
        board = Board.parse(decode(data))
    except InputError as error:
        assert re.match(r"Line \d+, column \d+: |This is neither", str(error))
    else:
        assert len(list(board.tiles())) == board.columns * board.rows > 0


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_final_line_end_does_not_count_as_a_line(end):
    longest = end * 1998 + f"###{end}121{end}"
    assert Board.parse(longest).lines == ("###", "121")
    with pytest.raises(InputError, match="too many lines"):
        Board.parse(end + longest)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("#,#,#,first\n1,2,1,second", 4),
        ("alpha;#;#;#\nbravo;1;2;1", 1),
        ("#\t#\t#\t2024-01-01\n1\t2\t1\t2024-01-02", 4),
        ('#,#,#,"stuck, and not sure, so what now"\n1,2,1,', 4),
    ],
)
def test_a_tables_extra_column_is_named(text, column):
    with pytest.raises(InputError, match=f"table's column {column} holds"):
        Board.parse(text)
