from xml.etree import ElementTree

from bot import Board, analyse


def cells(value):
    """The text of each tile, by row, and without the labels."""
    rows = ElementTree.fromstring(value._repr_html_()).findall("tr")[1:]
    return [["".join(cell.itertext()) for cell in row.findall("td")] for row in rows]


def test_a_board_shows_its_marks():
    assert cells(Board(("F*?", "#1."))) == [["F", "*", "?"], ["", "1", ""]]


def test_an_analysis_shows_what_is_proved_and_each_other_risk():
    assert cells(analyse(Board.parse(["###", "121"]))) == [["×", "✓", "×"], ["1", "2", "1"]]
    stuck = analyse(Board.parse(["1##", "###"]), mines=2)
    assert cells(stuck) == [["1", "33%", "50%"], ["33%", "33%", "50%"]]


def test_a_small_risk_is_not_shown_as_none():
    assert cells(analyse(Board(("#" * 20,) * 20), mines=1))[0][0] == "<1%"
