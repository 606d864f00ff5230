import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import MAX_SIDE, Board, Edge, Level, MineTotal, Source, Tile
from bot.errors import InputError


def test_tiles_are_found_by_column_then_row():
    board = Board.parse("""
        #F#
        121
    """)
    assert (board.columns, board.rows) == (3, 2)
    assert board.find(Tile.FLAG, Tile.TWO) == [(1, 0), (1, 1)]
    assert board.neighbours((0, 0)) == ((1, 0), (0, 1), (1, 1))


@pytest.mark.parametrize("text", ["hard", " Hard\n", "24x20/99", "24 X 20 / 99", "24×20/99"])
def test_a_level_is_a_name_or_a_size(text):
    assert Level.parse(text) == Level(24, 20, 99)


@pytest.mark.parametrize("text", ["", "harder", "9x9", "0x9/1", "101x9/1", "3x3/9", "3x3/0"])
def test_a_level_that_cannot_be_dealt_is_refused(text):
    with pytest.raises(InputError, match="Give"):
        Level.parse(text)


@given(st.text() | st.from_regex(r"\d{1,3} ?x ?\d{1,3}/-?\d{1,7}", fullmatch=True))
def test_any_text_gives_a_level_or_a_clear_error(text):
    try:
        level = Level.parse(text)
    except InputError as error:
        assert "Give" in str(error)
    else:
        assert 0 < level.mines < level.columns * level.rows <= MAX_SIDE**2
        assert Level.parse(str(level)) == level


def test_what_is_known_beside_the_tiles_changes_neither_equality_nor_text():
    plain = Board(("1#", "1#"))
    known = Board(plain.lines, MineTotal(1, Source.COUNTER), frozenset({Edge.TOP}), custom=True)
    assert (known, hash(known), str(known)) == (plain, hash(plain), str(plain))
