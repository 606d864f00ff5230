import json
import os

import pytest
import typer
from PIL import Image
from typer.testing import CliRunner

from benchmarks.stills import screenshot
from bot.board import LEVELS, Board
from bot.cli.hint import hint
from bot.coach.reveal import Reveal
from bot.errors import InputError
from bot.practice.paint.looks import Style
from calibration.errors import BadFileError
from calibration.pixels import to_image
from tests.support.running import bot

app = typer.Typer()
app.command()(hint)

EASY = Board.parse("""
    ##########
    ##########
    ##########
    ##########
    ##########
    ##########
    11212#####
    ....1#####
""")


def run(*arguments, typed=None):
    return CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False).stdout


@pytest.fixture
def picture(tmp_path):
    path = tmp_path / "game.png"
    to_image(screenshot(EASY, LEVELS["easy"], Style(), margin=20).pixels).save(path)
    return path


def test_json_for_a_board_on_standard_input():
    assert json.loads(run("-", "--json", "--mines", 2, typed="###\r\n121".encode("utf-16"))) == {
        "safe": [[1, 0]],
        "mines": [[0, 0], [2, 0]],
        "probability": [[1, 0, 1], [None, None, None]],
        "exact": True,
        "guess": None,
        "total": 2,
        "total_assumed": False,
        "state": "playing",
        "board": ["###", "121"],
        "steps": [
            {
                "pattern": "1-2-1",
                "numbers": [[0, 1], [1, 1], [2, 1]],
                "safe": [[1, 0]],
                "mines": [[0, 0], [2, 0]],
                "groups": [
                    {"tiles": [[0, 0], [1, 0]], "least": 1, "most": 1, "letter": "A"},
                    {"tiles": [[2, 0]], "least": 1, "most": 1, "letter": None},
                    {"tiles": [[1, 0], [2, 0]], "least": 1, "most": 1, "letter": None},
                    {"tiles": [[0, 0]], "least": 1, "most": 1, "letter": None},
                ],
                "chain": [],
                "text": run("-", typed="###\n121").splitlines()[-1].removeprefix("1. "),
            }
        ],
    }


def test_json_holds_everything_whatever_is_revealed():
    levels = [it.value for it in Reveal if it is not Reveal.NONE]
    assert len({run("-", "--json", "--reveal", it, typed=str(EASY)) for it in levels}) == 1


@pytest.mark.parametrize(
    ("at", "answer", "risk", "steps"),
    [("3,0", "safe", 0, 2), ("1,0", "mine", 1, 1), ("5,0", "open question", 0.5, 0)],
)
def test_at_answers_for_that_tile(at, answer, risk, steps):
    asked = json.loads(run("-", "--at", at, "--mines", 2, "--json", typed="1#1###"))["at"]
    assert (asked["answer"], asked["probability"], len(asked["steps"])) == (answer, risk, steps)
    headline = run("-", "--at", at, typed="1#1###").splitlines()[0]
    assert headline.startswith(f"[{at}]") and answer in headline


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--at", "0,1"], "covered tile"),
        (["--at", "3,0"], "off the board"),
        (["--reveal", "none"], "watch"),
    ],
)
def test_what_has_no_answer_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        run("-", *options, typed="###\n121")


def test_a_nudge_leaves_the_board_unmarked():
    assert run("-", "--reveal", "nudge", typed="###\n121") == (
        "There is a safe move.\n\n    0 1 2\n0 | # # #\n1 | 1 2 1\n"
    )


@pytest.mark.parametrize("option", ["--overlay", "--point"])
def test_a_file_cannot_be_pointed_at(picture, option):
    with pytest.raises(InputError, match="Leave out the file"):
        run(picture, option)


def test_piped_words_are_plain_ascii_with_the_answer_above_the_marked_board():
    output = run("-", typed="###\n121")
    answer, board, reasons = output.split("\n\n")
    assert answer == "Dig [1,0] (column 1, row 0): it is safe."
    assert board == "    0 1 2\n0 | M S M\n1 | 1 2 1\nS safe  M mine"
    assert reasons.startswith("1. 1-2-1: ")
    assert output.isascii() and "\x1b" not in output


def test_a_screenshot_gets_the_hint_of_its_text(picture):
    assert run(picture) == run("-", typed=picture.read_bytes()) == run("-", typed=str(EASY))


def test_the_picture_is_drawn_over_the_tiles_and_holds_nothing_else(picture, tmp_path):
    private, grass = (1, 2, 3), (0xAA, 0xD7, 0x51)
    with Image.open(picture) as shot:
        shot.paste(private, (0, 0, 10, shot.height))
        shot.save(picture)
    run(picture, "--png", tmp_path / "hint.png")
    with Image.open(tmp_path / "hint.png") as drawn:
        colours = {colour for _, colour in drawn.getcolors(drawn.width * drawn.height)}
    assert grass in colours and private not in colours


def test_the_input_is_not_overwritten_under_another_name(picture, tmp_path):
    original = picture.read_bytes()
    os.link(picture, tmp_path / "same.png")
    with pytest.raises(BadFileError, match="is an input of this command"):
        run(picture, "--png", tmp_path / "same.png")
    assert picture.read_bytes() == original


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_a_file_that_cannot_be_read_is_a_clear_error(tmp_path, name):
    with pytest.raises(InputError, match="Cannot read"):
        run(tmp_path / name)


def test_hint_says_what_it_assumed_and_counts_on_a_stated_total():
    done = bot("hint", "-", "--json", typed="???\n121\nMines: 2")
    assert json.loads(done.stdout)["total"] == 2
    assert "'?' as covered" in done.stderr and "Line 3 gives a mine total of 2" in done.stderr


def test_options_say_what_marks_mean_and_how_many_mines_there_are():
    marks = ["--covered", "-1", "--flag", "7", "--blank", "8", "--mines", 2]
    typed = "Mines: 1\n8,1,7,-1\n8,1,-1,-1"
    assert run("-", *marks, typed=typed) == run("-", "--mines", 2, typed=".1F#\n.1##")
