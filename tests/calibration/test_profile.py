import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.board import GOOGLE_LEVELS
from bot.looks import load_profile, look_of
from bot.looks.google import Google
from bot.practice.paint.looks import Style
from calibration.errors import BadFileError, NoBoardError
from calibration.files import OutputFile
from calibration.google.locate import find_boards
from calibration.pixels import from_image
from calibration.profile import PROFILE, Profile
from tests.support.classic.painter import SKINS, paint
from tests.support.damage import damaged
from tests.support.pictures import blank_screen, fresh, half_played, picture

EASY, MEDIUM, HARD = GOOGLE_LEVELS.values()
VERSION_1 = Path(__file__).parents[2] / "fixtures" / "profile-v1.json"
VERSION_2 = VERSION_1.with_name("profile-v2.json")
CLASSIC = from_image(paint(["#" * 9] * 9, SKINS["small"]))


def applied(profile, pixels):
    """The saved board, if the picture shows just that board in just that place."""
    with suppress(NoBoardError):
        if profile.screen == pixels.shape[::-1]:
            return look_of(profile.calibration).confirm(pixels, profile.calibration)
    return None


def screen(board=None, level=HARD, style=None, at=(100, 50)):
    return from_image(picture(board or fresh(level), level, style, at=at, behind=blank_screen())[0])


@pytest.fixture(scope="module")
def profile():
    return Profile(blank_screen().size, find_boards(screen())[0])


def save(profile, path):
    OutputFile(path, PROFILE, "--profile").write(profile.encoded())


def test_a_saved_profile_loads_as_it_was(profile, tmp_path):
    save(profile, tmp_path / "profile.json")
    assert load_profile(tmp_path / "profile.json") == profile
    assert [path.name for path in tmp_path.iterdir()] == ["profile.json"]


def test_a_profile_of_version_1_still_opens_and_fits():
    assert applied(load_profile(VERSION_1), screen()).grid.field == (100, 110, 600, 500)


def test_a_classic_profile_of_version_2_still_opens_and_fits():
    assert applied(load_profile(VERSION_2), CLASSIC).grid.field == (16, 64, 144, 144)


def test_it_fits_the_same_place_later_in_the_game(profile):
    assert (
        applied(profile, screen(half_played(HARD, 1))).grid.field == profile.calibration.grid.field
    )


@pytest.mark.parametrize(
    "change",
    [
        {"at": (106, 50)},
        {"at": (150, 50)},
        {"at": (50, 50)},
        {"at": (100, 100)},
        {"level": MEDIUM},
        {"style": Style(1.1)},
    ],
    ids=str,
)
def test_it_does_not_fit_once_the_board_has_moved_or_changed(profile, change):
    assert applied(profile, screen(**change)) is None


def test_a_newer_version_asks_for_an_upgrade(tmp_path):
    path = tmp_path / "profile.json"
    path.write_text(json.dumps(json.loads(VERSION_1.read_text()) | {"version": 4}))
    with pytest.raises(BadFileError, match=r"version 4.*Upgrade"):
        load_profile(path)


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        ("grid", "pitch", float("nan")),
        ("grid", "left", 10**400),
        ("grid", "columns", True),
        ("palette", "digits", [0] * 7),
        ("palette", "edge", -1),
    ],
    ids=lambda value: str(value)[:10],
)
def test_a_value_that_is_out_of_range_is_named(tmp_path, part, key, value):
    stored = json.loads(VERSION_1.read_text())
    stored[part][key] = value
    (tmp_path / "profile.json").write_text(json.dumps(stored))
    with pytest.raises(BadFileError, match=rf"damaged.*{part}\.{key}"):
        load_profile(tmp_path / "profile.json")


def test_a_failed_write_keeps_the_old_profile(profile, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "profile.json"
    path.write_text(VERSION_1.read_text())
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(BadFileError, match="No space"):
        save(profile, path)
    assert path.read_text() == VERSION_1.read_text()
    assert list(tmp_path.iterdir()) == [path]


def test_another_kind_of_file_is_not_overwritten(profile, tmp_path):
    path = tmp_path / "package.json"
    path.write_text('{"name": "mine"}')
    with pytest.raises(BadFileError, match="no profile"):
        save(profile, path)
    assert path.read_text() == '{"name": "mine"}'


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary() | damaged(json.loads(VERSION_1.read_text())).map(json.dumps).map(str.encode))
def test_any_file_gives_a_usable_profile_or_a_clear_error(tmp_path, content):
    path = tmp_path / "profile.json"
    path.write_bytes(content)
    try:
        loaded = load_profile(path)
    except BadFileError as error:
        assert "calibrate" in str(error)
    else:
        fitted = applied(loaded, screen())
        assert fitted is None or fitted.grid.field == (100, 110, 600, 500)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(damaged(json.loads(VERSION_2.read_text())))
def test_a_damaged_classic_profile_is_usable_or_a_clear_error(tmp_path, content):
    (tmp_path / "profile.json").write_text(json.dumps(content))
    try:
        fitted = applied(load_profile(tmp_path / "profile.json"), CLASSIC)
    except BadFileError as error:
        assert "calibrate" in str(error)
    else:
        assert fitted is None or fitted.grid.field == (16, 64, 144, 144)


def test_corners_by_hand_may_be_a_few_pixels_off_and_in_any_order():
    grid = Google().between_corners(screen(), (704, 607), (97, 114)).grid
    assert (grid.columns, grid.rows, grid.field) == (24, 20, (100, 110, 600, 500))


def test_corners_by_hand_find_a_custom_grid_that_has_no_header():
    level = HARD.parse("20x16/50")
    pixels = screen(level=level, at=(100, -60))
    with pytest.raises(NoBoardError):
        find_boards(pixels)
    grid = Google().between_corners(pixels, (102, 1), (638, 431)).grid
    assert (grid.columns, grid.rows, grid.field) == (20, 16, (100, 0, 540, 432))


def test_corners_around_part_of_a_board_are_refused():
    with pytest.raises(NoBoardError, match="corners"):
        Google().between_corners(screen(), (100, 110), (400, 410))
