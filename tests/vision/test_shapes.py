from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.practice.paint.brush import FONTS
from bot.vision.digit_shapes import likeness
from tests.support.pictures import OTHER_FONTS


@pytest.mark.parametrize("size", [12, 20, 40])
@pytest.mark.parametrize(
    "font", [*sorted(Path(FONTS).glob("*.ttf")), *OTHER_FONTS], ids=lambda f: f.stem
)
def test_each_digit_is_most_like_itself(font, size):
    glyphs = []
    for digit in "0123456789":
        image = Image.new("L", (2 * size, 2 * size))
        ImageDraw.Draw(image).text((size / 3, 2), digit, 255, ImageFont.truetype(font, size))
        glyphs.append(np.asarray(image, dtype=np.float32))
    assert likeness(np.array(glyphs)).argmax(axis=1).tolist() == list(range(10))
