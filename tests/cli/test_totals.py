"""Nothing certain rests on an assumed total, and `read | hint -` loses nothing on the way."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from PIL import Image

from bot.board import Board, Level
from bot.errors import InputError
from tests.support.certainty import check, run
from tests.support.classic.painter import SKINS, paint
from tests.support.pictures import fresh, picture
from tests.support.running import FIXTURES

# The numbers prove 10 mines, and say nothing of the four tiles in the corner.
TEN_PROVED = (
    "####2....",
    "####2....",
    "##421....",
    "221......",
    ".........",
    ".........",
    "111111111",
    "1#11#11#2",
    "11111112#",
)
CORNER = [[0, 0], [0, 1], [1, 0], [2, 0]]
TEXT = "\n".join(TEN_PROVED)
ELEVEN_FLAGS = TEXT.replace("#", "F").replace("F", "#", 3).split()
FRESH = ["#" * 9] * 9


@pytest.fixture
def painted(tmp_path):
    def save(lines, counter=None):
        skin = replace(SKINS["small"], panel=counter is not None)
        paint(lines, skin, counter).save(tmp_path / "shot.png")
        return tmp_path / "shot.png"

    return save


def through_every_pipe(shot, command="hint"):
    """The command's JSON for a picture, having checked that `read` hands on all that it needs."""
    for options in (["--json"], []):
        direct = run(command, shot, *options)
        for reading in (run("read", shot), run("read", shot, "--json")):
            assert run(command, "-", *options, typed=reading) == direct
    return json.loads(run(command, shot, "--json"))


def test_the_levels_total_is_told_as_an_if():
    answer = json.loads(run("hint", "-", "--json", typed=TEXT))
    assert (answer["safe"], answer["total"], answer["total_assumed"]) == ([], 10, True)
    assert (answer["exact"], answer["guess"]) == (False, [0, 0])
    assert "mine count" not in [step["pattern"] for step in answer["steps"]]
    said = run("hint", "-", typed=TEXT)
    assert said.startswith("If this board has the usual 10 mines, [0,0] is safe.")
    assert "S safe" not in said and "Mine count:" in said
    assert json.loads(run("hint", "-", "--json", "--mines", 10, typed=TEXT))["safe"] == CORNER


@pytest.mark.parametrize("reveal", ["nudge", "pattern"])
def test_a_nudge_has_the_same_if_and_names_no_tile(reveal):
    said = run("hint", "-", "--reveal", reveal, typed=TEXT)
    assert said.startswith("If this board has the usual 10 mines, there is a safe move.")
    assert "[0,0]" not in said


@pytest.mark.parametrize(
    ("lines", "counter"), [(TEN_PROVED, None), (ELEVEN_FLAGS, 1), (ELEVEN_FLAGS, 0)]
)
def test_a_picture_with_no_counter_or_one_that_may_be_clipped_proves_no_total(
    painted, lines, counter
):
    shot = painted(lines, counter)
    answer = through_every_pipe(shot)
    assert (answer["safe"], len(answer["mines"]), answer["total_assumed"]) == ([], 10, True)
    assert json.loads(run("replay", shot.parent, "--json"))["safe"] == []


def test_a_counter_at_999_gives_no_total(painted):
    assert through_every_pipe(painted(["3" + "#" * 39, *["#" * 40] * 26], 999))["total"] is None


@pytest.mark.parametrize(("counter", "safe"), [(10, CORNER), (12, [])])
def test_a_proved_total_survives_the_pipe(painted, counter, safe):
    answer = through_every_pipe(painted(TEN_PROVED, counter))
    assert (answer["total"], answer["total_assumed"], answer["safe"]) == (counter, False, safe)


def test_a_total_that_is_not_the_levels_stays_unknown_through_the_pipe(tmp_path):
    level = Level(10, 8, 14)
    image, field = picture(Board(("1#########", *["#" * 10] * 7)), level)
    image.paste("white", (field.left + 90, field.top + 90, field.left + 150, field.top + 150))
    image.save(tmp_path / "shot.png")
    assert through_every_pipe(tmp_path / "shot.png")["total"] is None


@pytest.mark.parametrize(
    ("lines", "start"),
    [
        ([*FRESH[:6], "#S#######", *FRESH[:2]], [1, 6]),
        (FRESH, [8, 8]),
        ([*FRESH[:8], "########F"], [8, 7]),
    ],
)
def test_a_fresh_classic_board_is_opened_where_play_would(painted, lines, start):
    answer = through_every_pipe(painted(lines, 10))
    assert (answer["state"], answer["guess"]) == ("fresh", start)


def test_a_fresh_board_of_googles_is_opened_in_the_centre(tmp_path):
    picture(fresh(Level(10, 8, 10)), Level(10, 8, 10))[0].save(tmp_path / "shot.png")
    for shot in (tmp_path / "shot.png", FIXTURES / "screenshots" / "easy-tutorial.png"):
        assert through_every_pipe(shot)["guess"] == [5, 4]


def test_a_board_that_is_plainly_cut_off_survives_the_pipe(tmp_path):
    with Image.open(FIXTURES / "screenshots" / "medium.png") as whole:
        whole.crop((0, 0, 375, whole.height)).save(tmp_path / "crop.png")
    assert "right" in through_every_pipe(tmp_path / "crop.png")["cut_edges"]


def test_an_ending_and_its_fatal_mine_survive_the_pipe(painted):
    lost = painted([*TEN_PROVED[:7], "1X11*11*2", "11111112*"], 12)
    assert through_every_pipe(lost)["state"] == "lost"
    assert through_every_pipe(lost, "review")["tile"] == [1, 7]
    assert through_every_pipe(painted(TEXT.replace("#", "F").split(), 0))["state"] == "won"


@pytest.mark.parametrize("counter", [None, 0])
def test_flags_that_no_number_touches_prove_neither_a_total_nor_a_win(painted, counter):
    shot = painted(TEXT.replace("#", "F").split(), counter)
    answer = through_every_pipe(shot)
    assert answer["total"] is None or answer["total_assumed"]
    assert run("hint", shot).startswith("If every flag is on a mine")


def test_a_verdict_that_turns_on_the_assumed_total_is_unknown():
    lost = "\n".join(["*###2....", *TEN_PROVED[1:6], *["........."] * 3])
    assert json.loads(run("review", "-", "--json", typed=lost))["verdict"] == "unknown"
    said = run("review", "-", typed=lost)
    assert said.startswith("If this board has the usual 10 mines, [0,0] (column 0, row 0) was")
    assert run("review", "-", "--mines", 10, typed=lost).startswith("A mistake")


def test_a_mine_that_the_assumed_total_calls_safe_refutes_it():
    answer = json.loads(run("review", "-", "--json", typed=TEXT.replace("#", "*", 1)))
    assert (answer["verdict"], answer["total"]) == ("bad luck", None)


def test_a_loss_that_has_opened_every_tile_is_not_judged():
    answer = json.loads(run("review", "-", "--json", typed="*2*\n121\nGame: lost\nFatal: [2,0]"))
    assert (answer["verdict"], answer["tile"], answer["probability"]) == ("unknown", [2, 0], None)


@pytest.mark.parametrize("line", ["Start: [0,1]", "Start: [9,9]", "Fatal: [0,0]"])
def test_a_line_that_names_the_wrong_tile_is_refused(line):
    with pytest.raises(InputError, match=f"Correct the {line[:5]} line"):
        run("hint", "-", typed=f"###\n121\n{line}")


def test_on_true_layouts_nothing_safe_is_a_mine_and_no_mine_is_safe(tmp_path):
    cases = Counter(check(seed, tmp_path, names=("easy", "beginner")) for seed in range(12))
    assert cases["misleading assumption"] and cases["proved total"]
