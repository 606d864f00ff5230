"""Other people's screenshots: of the classic look, of other looks, and of Google's game."""

import pytest
from PIL import Image

from bot.looks import read_picture
from bot.looks.classic import Classic
from bot.vision.screenshot import Extent
from calibration.errors import NoBoardError
from calibration.images import load_image
from calibration.pixels import from_image, to_image
from tests.support.outside import SHARED, labels_in, needs_shared
from tests.support.pictures import compressed
from tests.support.running import FIXTURES

LABELS = labels_in("classic") + labels_in("looks")
MARGIN = 200  # Pixels that are kept around the field of a 4K page once it is scaled.


def labelled(look):
    labels = [label for label in LABELS if label["look"] == look]
    return pytest.mark.parametrize("label", labels, ids=lambda label: label["file"])


def changed(label, change):
    image = to_image(load_image(label["path"]))
    if isinstance(change, str):
        return compressed(image, int(change.removeprefix("jpeg ")))
    if change != 1 and image.width > 2000:
        x, y, width, height = label["field"]
        image = image.crop((x - MARGIN, y - MARGIN, x + width + MARGIN, y + height + MARGIN))
    return image.resize([round(change * side) for side in image.size], Image.Resampling.BICUBIC)


def check(label, reading, least_read):
    shot = reading.shot
    assert (shot.board.columns, shot.board.rows) == (label["columns"], label["rows"])
    assert shot.state.value == label["state"]
    pairs = zip("".join(label["board"]), "".join(shot.board.lines), strict=True)
    scored = [(wanted, got) for wanted, got in pairs if wanted != "?"]
    assert not [pair for pair in scored if pair[1] not in (pair[0], "?")]
    assert bool(shot.board.cut_edges) == ("no frame" in label["note"])
    if not shot.state.is_over:
        assert sum(got != "?" for _, got in scored) >= least_read * len(scored)


@needs_shared
@labelled("classic")
def test_a_classic_picture_is_read(label):
    reading = read_picture(load_image(label["path"]))
    check(label, reading, least_read=0.98)
    assert reading.shot.calibration.look == "classic"
    assert reading.field == pytest.approx(label["field"], abs=1.5)


@needs_shared
@labelled("classic")
@pytest.mark.parametrize("change", [1.25, 1.5, "jpeg 85"])
def test_it_is_read_scaled_or_compressed(label, change):
    check(label, read_picture(from_image(changed(label, change))), least_read=0.95)


@needs_shared
def test_a_counter_that_compression_joins_to_the_tiles_is_no_row_of_them():
    (label,) = (label for label in LABELS if label["file"] == "classic-online-24-a.png")
    check(label, read_picture(from_image(changed(label, "jpeg 50"))), least_read=0.95)


@needs_shared
@labelled("other")
def test_another_look_is_refused(label):
    with pytest.raises(NoBoardError, match="No Minesweeper board"):
        Classic().read_saved(load_image(label["path"]), 1, Extent.ANY)


@pytest.mark.parametrize(
    "folder",
    [FIXTURES, SHARED / "screenshots", SHARED / "more-screenshots"],
    ids=lambda it: it.name,
)
def test_googles_game_is_never_taken_for_a_classic_one(folder):
    if not (folder is FIXTURES or SHARED.is_dir()):
        pytest.skip("the outside test data is not in ../shared")
    files = [file for file in folder.rglob("*") if file.suffix in (".png", ".jpg", ".webp")]
    assert files
    for file in files:
        with pytest.raises(NoBoardError):
            Classic().find(load_image(file))
