"""The page's behaviour, in memory: what the pointer and the keys do to the games."""

import random
from collections import deque
from functools import partial

from bot.board import GOOGLE_LEVELS, Button, Level, Position, State, Tile
from bot.practice.paint import art, looks, motion
from bot.practice.paint.looks import Theme
from bot.practice.paint.scene import NEVER, Scene
from bot.practice.rules.game import Dealer, Minefield


class Page:
    """Places are CSS pixels from the header's corner. Input must come in order of time."""

    def __init__(self, level: Level, dealer: Dealer, theme: Theme, tutorial: bool) -> None:
        self.games: list[Minefield] = []
        self._dealer, self._theme, self._tutorial = dealer, theme, tutorial
        self._scenes: deque[Scene] = deque()
        self.start(level, -NEVER)

    @property
    def game(self) -> Minefield:
        return self.games[-1]

    def scene_at(self, time: float) -> Scene:
        """The scene that was up then. Those before it are forgotten."""
        while len(self._scenes) > 1 and self._scenes[1].born <= time:
            self._scenes.popleft()
        return self._scenes[0]

    def start(self, level: Level, time: float) -> None:
        """Put up a fresh board. If the last was never dug, its number is used again."""
        if self.games and self.game.state is State.FRESH:
            self.games.pop()
        number = len(self.games)
        self.games.append(Minefield(level, partial(self._dealer.deal, level, number)))
        rng = random.Random(f"scene {self._dealer.seed}/{number}")
        self._scene = Scene(level, self._theme, rng, time)
        self._scene.first_press = NEVER if self._tutorial else -NEVER
        self._scenes.append(self._scene)

    def tile_at(self, x: float, y: float) -> Position | None:
        size = looks.tile_size(self.game.level)
        position = int(x // size), int((y - looks.HEADER_HEIGHT) // size)
        return position if position in self.game.neighbours else None

    def hover(self, x: float, y: float, time: float) -> None:
        """The pointer is there, with no button down."""
        position = self.tile_at(x, y)
        self._scene.light([position] if position and not self.game.state.is_over else [], time)

    def press(self, x: float, y: float, button: Button, time: float) -> None:
        scene, layout = self._scene, art.layout(self.game.level)
        if time >= scene.card_due:
            if button is Button.DIG and layout.won_button.contains(x, y):
                self.start(self.game.level, time)
        elif scene.menu_closed == NEVER:
            scene.menu_closed = time
            for name, item in layout.menu.items():
                if item.contains(x, y):
                    self.start(GOOGLE_LEVELS[name], time)
        elif layout.menu_button.contains(x, y):
            scene.menu_opened, scene.menu_closed = time, NEVER
        elif position := self.tile_at(x, y):
            scene.first_press, self._tutorial = min(scene.first_press, time), False
            if self.game.state.is_over:
                self._show_card_sooner(button, time)
            else:
                self._play(position, button, time)

    def _show_card_sooner(self, button: Button, time: float) -> None:
        scene = self._scene
        if time < scene.ended + motion.HURRY_SECONDS:
            scene.card_due = max(time, scene.card_due - motion.HURRY_GAIN)
        elif button is Button.DIG:
            scene.card_due = time

    def _play(self, position: Position, button: Button, time: float) -> None:
        game, scene = self.game, self._scene
        moves = {Button.DIG: game.dig, Button.FLAG: game.flag, Button.CHORD: game.chord}
        scene.show(moves[button](position), time)
        if button is Button.CHORD:
            covered = [at for at in game.neighbours[position] if game[at] is Tile.COVERED]
            scene.light([position, *covered], time)
        if game.state is not State.FRESH:
            scene.started = min(scene.started, time)
        if game.state is State.WON:
            scene.win(game.board(), time)
        elif game.state is State.LOST:
            scene.lose(game.board(), game.mines, time)
