import io
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from calibration.errors import BadFileError
from calibration.images import MAX_PIXELS, load_image, looks_like_image
from calibration.pixels import to_rgb

pytestmark = pytest.mark.filterwarnings("error")

GRASS, DIRT, WHITE = (170, 215, 81), (229, 194, 159), (255, 255, 255)
FORMATS = ["PNG", "JPEG", "WEBP", "BMP", "GIF"]


def grass_beside_dirt():
    image = Image.new("RGB", (64, 32), GRASS)
    image.paste(DIRT, (32, 0, 64, 32))
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def corners(source):
    """The colours at the top left and the bottom right."""
    return to_rgb(load_image(source))[[0, -1], [0, -1]]


def png(width, height, depth, colour_type, rows):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    chunks = [header, b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


@pytest.mark.parametrize(
    ("kind", "mode"),
    [(kind, "RGB") for kind in FORMATS] + [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "CMYK")],
)
def test_every_format_and_mode_keeps_its_colours(kind, mode, tmp_path):
    path = tmp_path / "misnamed.txt"
    path.write_bytes(saved(grass_beside_dirt().convert(mode, palette=Image.ADAPTIVE), kind))
    assert looks_like_image(path.read_bytes())
    assert np.allclose(corners(path), [GRASS, DIRT], atol=3)


def test_sixteen_bits_are_scaled_not_clipped():
    grey = png(2, 1, 16, 0, b"\0" + struct.pack(">2H", 0x4040, 0xC0C0))
    colour = png(1, 1, 16, 2, b"\0" + struct.pack(">3H", *(257 * level for level in GRASS)))
    assert np.array_equal(corners(grey), [[0x40] * 3, [0xC0] * 3])
    assert np.array_equal(corners(colour), [GRASS, GRASS])


def test_what_is_transparent_shows_white_unless_everything_is():
    image = grass_beside_dirt()
    image.putalpha(0)
    assert np.array_equal(corners(saved(image)), [GRASS, DIRT])
    image.putpixel((0, 0), (*GRASS, 255))
    assert np.array_equal(corners(saved(image)), [GRASS, WHITE])


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = (
        srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    )
    data = saved(grass_beside_dirt(), icc_profile=red_for_blue)
    assert np.allclose(corners(data), [GRASS[::-1], DIRT[::-1]], atol=1)


def test_broken_metadata_is_ignored():
    data = saved(grass_beside_dirt(), icc_profile=b"nonsense", exif=b"Exif\0\0nonsense")
    assert np.array_equal(corners(data), [GRASS, DIRT])


def test_a_picture_stored_on_its_side_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(grass_beside_dirt().rotate(90, expand=True), "JPEG", exif=exif)
    assert load_image(data).shape == (32, 64)
    assert np.allclose(corners(data), [GRASS, DIRT], atol=3)


def test_an_animation_gives_its_first_frame():
    later = [Image.new("RGB", (64, 32), "black")]
    data = saved(grass_beside_dirt(), "GIF", save_all=True, append_images=later)
    assert np.array_equal(corners(data), [GRASS, DIRT])


@pytest.mark.parametrize("height", [MAX_PIXELS // 10_000 + 1, 1_000_000])
def test_a_huge_image_is_refused_by_its_header_alone(height):
    with pytest.raises(BadFileError, match="more than 120,000,000 pixels"):
        load_image(png(10_000, height, 8, 2, b""))


def test_three_8k_monitors_pass_the_limit():
    with pytest.raises(BadFileError, match="cut short"):
        load_image(png(3 * 7680, 4320, 8, 2, b"")[:-20])


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "is empty"), (b"BM board\n###\n121\n###\n", "not an image")]
    + [(saved(grass_beside_dirt(), "TIFF"), "not an image")]
    + [(saved(grass_beside_dirt(), kind)[:-30], "cut short") for kind in FORMATS],
    ids=["empty", "text", "TIFF", *FORMATS],
)
def test_bad_data_names_the_cause_and_the_next_step(data, cause):
    with pytest.raises(BadFileError, match=f"{cause}.* Save the screenshot again"):
        load_image(data)


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.png", "Cannot open"), (".", "folder"), ("x" * 300, "Cannot open")]
)
def test_a_path_that_is_no_file_is_named(name, cause, tmp_path):
    with pytest.raises(BadFileError, match=cause):
        load_image(tmp_path / name)


@pytest.mark.parametrize("kind", FORMATS)
def test_damage_anywhere_gives_pixels_or_a_clear_error(kind):
    whole, dice, refused = saved(grass_beside_dirt(), kind), random.Random(1), 0
    for _ in range(100):
        data = bytearray(whole)
        data[dice.randrange(min(200, len(data)))] ^= 1 << dice.randrange(8)
        try:
            assert load_image(bytes(data)).ndim == 2
        except BadFileError:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "form",
    [
        lambda image: image,
        lambda image: image.convert("RGBA"),
        np.asarray,
        lambda image: np.asarray(image).astype(int),
        lambda image: io.BytesIO(saved(image)),
        lambda image: Image.open(io.BytesIO(saved(image))),
    ],
)
def test_a_picture_in_memory_is_read_like_a_file(form):
    image = grass_beside_dirt()
    assert np.array_equal(to_rgb(load_image(form(image))), np.asarray(image))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (np.zeros((4, 4), np.uint8), "no RGB picture"),
        (np.zeros((4, 4, 3)), "float64"),
        (np.full((4, 4, 3), 300), "0 to 255"),
        (np.zeros((0, 4, 3), np.uint8), "no RGB picture"),
        (Image.new("RGB", (0, 0)), "no pixels"),
        (io.StringIO("text"), '"rb"'),
        (None, "NoneType"),
    ],
)
def test_what_is_no_picture_in_memory_is_refused_with_the_cause(source, cause):
    with pytest.raises(BadFileError, match=cause):
        load_image(source)
