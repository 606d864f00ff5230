"""`read`, `replay` and `calibrate --image`, which need no display."""

from PIL import Image

from bot.looks import load_profile
from tests.cli.running import FIXTURES, bot, json_lines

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
    done = bot("calibrate", "--image", MEDIUM, "--profile", tmp_path / "mine.json", "--json")
    (saved,) = json_lines(done)
    assert saved.items() >= PLACE.items()
    assert list(load_profile(tmp_path / "mine.json").calibration.grid.field) == PLACE["field"]
    with Image.open(saved["picture"]) as picture, Image.open(MEDIUM) as original:
        assert picture.size == original.size
        assert picture.tobytes() != original.convert("RGB").tobytes()
