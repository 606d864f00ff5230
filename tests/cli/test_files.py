"""`read`, `replay` and `calibrate --image`, which need no display."""

import os
import shutil

import pytest
from PIL import Image

from bot.looks import load_profile
from tests.support.running import FIXTURES, bot, json_lines

SCREENSHOTS = FIXTURES / "screenshots"
MEDIUM, MEDIUM_TEXT = SCREENSHOTS / "medium.png", (SCREENSHOTS / "medium.txt").read_text()
PLACE = {"columns": 18, "rows": 14, "field": [30, 80, 540, 420]}


def test_read_gives_the_contracts_json():
    reading = PLACE | {
        "look": "google",
        "state": "playing",
        "mines": 40,
        "board": MEDIUM_TEXT.split(),
    }
    assert json_lines(bot("read", MEDIUM, "--json")) == [reading]


def test_read_can_be_piped_into_hint():
    text = bot("read", MEDIUM).stdout
    assert text.splitlines() == [*MEDIUM_TEXT.split(), "Mines: 40"]
    assert bot("hint", "-", "--json", typed=text).stdout == bot("hint", MEDIUM, "--json").stdout


def test_replay_gives_each_screenshot_its_board():
    frames = json_lines(bot("replay", SCREENSHOTS, "--json"))
    expected = [path.read_text().split() for path in sorted(SCREENSHOTS.glob("*.txt"))]
    assert [frame["board"] for frame in frames] == expected
    assert frames[-1]["frame"] == "medium.png"


def test_calibrate_saves_a_profile_and_a_picture(tmp_path):
    done = bot("calibrate", "--image", MEDIUM, "--profile", tmp_path / "new" / "p", "--json")
    (saved,) = json_lines(done)
    assert saved.items() >= PLACE.items()
    assert list(load_profile(tmp_path / "new" / "p").calibration.grid.field) == PLACE["field"]
    with Image.open(saved["picture"]) as picture, Image.open(MEDIUM) as original:
        tiles = original.convert("RGB").crop((30, 80, 570, 500))
        assert picture.size == tiles.size and picture.tobytes() != tiles.tobytes()
        assert picture.getpixel((45, 45)) == tiles.getpixel((45, 45))


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["calibrate", "--image", MEDIUM, "--profile", "{}"], "settings.json"),
        (["calibrate", "--profile", "{}/../p"], "p.grid.png"),
        (["demo", "--headless", "--gif", "{}"], "notes.gif"),
        (["replay", SCREENSHOTS, "--gif", "{}"], "notes.gif"),
    ],
)
def test_another_kind_of_file_is_refused_before_the_work_begins(tmp_path, arguments, name):
    (file := tmp_path / name).write_text(mine := '// mine\n{"tabs": 4}')
    done = bot(*(os.path.normpath(str(word).format(file)) for word in arguments))
    assert (done.returncode, done.stdout, file.read_text()) == (2, "", mine)
    assert f"{file} exists and is no" in done.stderr and list(tmp_path.iterdir()) == [file]


def test_calibrates_picture_never_replaces_its_input(tmp_path):
    image = shutil.copy(MEDIUM, tmp_path / "p.grid.png")
    done = bot("calibrate", "--image", image, "--profile", tmp_path / "p")
    assert done.returncode == 2 and "is an input" in done.stderr
    assert image.read_bytes() == MEDIUM.read_bytes() and not (tmp_path / "p").exists()
