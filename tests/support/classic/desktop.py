"""A classic game in memory, as a desktop and its monitor, with the quirks of real ones."""

import random
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from bot.board import Button, Level, State, Tile
from bot.practice.rules.dealing import Rules, deal
from bot.practice.rules.game import Minefield
from calibration.geometry import Grid, Region
from calibration.pixels import from_image
from tests.support.classic.painter import FONT, SKINS, Skin, paint

LEVEL = Level(12, 9, 16)


@dataclass(frozen=True)
class Quirks:
    skin: Skin = SKINS["small"]
    question_marks: bool = False
    flags_before_digging: bool = True
    left_click_chords: bool = True
    flags_on_a_win: bool = True
    tooltip: bool = False
    start: tuple | None = None
    """The tile that is marked, and the only one that is safe."""
    press_seconds: float = 0.0
    """For how long a dug tile only looks pressed."""
    pointer_error: tuple = (0, 0)


class ClassicDesktop:
    paused = False

    def __init__(self, quirks, seed=0, level=LEVEL, size=None):
        self.level, self._size = level, size
        self.quirks, self._rng = quirks, random.Random(seed)
        self.monitors, self.games, self.clock, self.digs = [self], [], 0.0, []
        self.questioned, self._pressed, self._pointer = set(), [], None
        self.take_pointer, self.now = lambda: True, lambda: self.clock
        self._painted = None, None
        self._new_game()
        self.bounds = Region(0, 0, *self._picture().shape[::-1])

    @property
    def game(self):
        return self.games[-1]

    @property
    def grid(self):
        skin = self.quirks.skin
        return Grid(*skin.corner, skin.pitch, self.level.columns, self.level.rows)

    def choose(self, level):
        self.level, self._pointer = level, None
        self._new_game()

    def sleep(self, seconds):
        self.clock += seconds + 0.004

    def wait_for_drawing(self, seconds):
        pass

    def capture(self, region):
        while self._pressed and self._pressed[0][0] <= self.clock:
            self._act(*self._pressed.pop(0)[1:])
        return self._picture()[region.slices].copy()

    def window_at(self, point):
        return None

    def move(self, point):
        x, y = (sent + error for sent, error in zip(point, self.quirks.pointer_error, strict=True))
        (left, top), pitch = self.quirks.skin.corner, self.quirks.skin.pitch
        tile = (x - left) // pitch, (y - top) // pitch
        self._pointer = tile if tile in self.game.neighbours else None

    def click(self, point, button):
        assert button is not Button.CHORD, "not every game takes a middle click"
        self.move(point)
        skin = self.quirks.skin
        off_face = (
            abs(a - b) for a, b in zip(point, skin.face_centre(self.level.columns), strict=True)
        )
        if skin.panel and max(off_face) < skin.pitch / 2:
            self._new_game()
        elif self._pointer:
            self._pressed.append((self.clock + self.quirks.press_seconds, self._pointer, button))

    def press_key(self, letter):
        assert letter == "n" and not self.quirks.skin.panel
        self._new_game()

    def _new_game(self):
        def lay_mines(first):
            assert self.quirks.start in (None, first)
            return deal(self.level, first, Rules.GOOGLE, self._rng, no_guess=True)

        self.games.append(Minefield(self.level, lay_mines))
        self.questioned, self._pressed = set(), []

    def _act(self, tile, button):
        game, quirks = self.game, self.quirks
        if button is Button.DIG:
            self.digs.append(tile)
            if not game.dig(tile) and quirks.left_click_chords:
                game.chord(tile)
        elif tile in self.questioned:
            self.questioned.remove(tile)
        elif quirks.flags_before_digging or game.state is not State.FRESH:
            was_flagged = game.flag(tile).get(tile) is Tile.COVERED
            self.questioned |= {tile} if was_flagged and quirks.question_marks else set()

    def _mark(self, tile):
        game = self.game
        if game.state is State.WON and tile in game.mines and self.quirks.flags_on_a_win:
            return "F"
        if game[tile] is not Tile.COVERED:
            return "X" if tile == game.fatal else game[tile].value
        if self._pressed and self._pressed[0][2] is Button.DIG:
            held = self._pressed[0][1]
            if tile == held or (game[held].number and tile in game.neighbours[held]):
                return "."
        return "S" if tile == self.quirks.start else "q" if tile in self.questioned else "#"

    def _picture(self):
        lines = [
            "".join(self._mark((x, y)) for x in range(self.level.columns))
            for y in range(self.level.rows)
        ]
        wanted = lines, self.quirks, self.quirks.tooltip and self._pointer
        if wanted != self._painted[0]:
            self._painted = wanted, from_image(self._paint(lines))
        return self._painted[1]

    def _paint(self, lines):
        skin = self.quirks.skin
        image = paint(lines, skin, self.level.mines - "".join(lines).count("F"))
        if self.quirks.tooltip and self._pointer:
            x, y = (
                corner + skin.pitch * (at + 1.5)
                for corner, at in zip(skin.corner, self._pointer, strict=True)
            )
            draw, font = ImageDraw.Draw(image, "RGBA"), ImageFont.truetype(FONT, skin.pitch - 3)
            text = f"{self._pointer[0] % 10}  {self._pointer[1]}"
            draw.rectangle((x - 9, y - 9, x + 2 * skin.pitch, y + 9), "#c0c0c0b0")
            draw.text((x - 4, y), text, "black", font, anchor="lm")
        screen = Image.new("RGB", self._size or image.size, "#35506B")
        screen.paste(image)
        return screen
