"""A game that the player has never heard of: flat colours, no hover, a left click that chords."""

from dataclasses import replace

import numpy as np
import pytest

from bot.board import Board, Button, Level, MineTotal, Source, State, Tile
from bot.looks.look import Behaviour, Look
from bot.player.moves import Flagging
from bot.player.session import Options, Session
from bot.practice.rules.game import Dealer, Minefield
from bot.tracking.screenshots import ScreenshotSequence
from bot.tracking.search import WantedBoard
from bot.vision.observation import Observation
from bot.vision.screenshot import SeenBoard
from calibration.calibrated import Calibration
from calibration.geometry import Grid, Region

LEVEL, SIDE = Level(12, 9, 18), 10


class Flat(Look):
    """Each tile is a square whose colour is the code of its mark."""

    behaviour = Behaviour(
        restart_key="n",
        chord_button=Button.DIG,
        hover_lights_tile=False,
        first_click_clears_flags=False,
        first_click_opens_patch=True,
    )

    def find(self, pixels):
        return [Calibration(Grid(0, 0, SIDE, pixels.shape[1] // SIDE, len(pixels) // SIDE))]

    def read(self, pixels, calibration, *, whole):
        board = Board(tuple("".join(map(chr, row)) for row in pixels[::SIDE, ::SIDE]))
        covered = len(board.find(Tile.COVERED, Tile.FLAG))
        states = {board.columns * board.rows: State.FRESH, LEVEL.mines: State.WON}
        state = State.LOST if board.find(Tile.MINE) else states.get(covered, State.PLAYING)
        total = MineTotal(LEVEL.mines, Source.COUNTER)
        return SeenBoard(calibration, replace(board, total=total), state)

    def follow(self, calibration, first, *, fresh, menu_open):
        return FlatReader(lambda pixels: self.read(pixels, calibration, whole=True))


class FlatReader:
    def __init__(self, read):
        self._read, self._known = read, set()

    def read(self, frame):
        shot = self._read(frame.pixels)
        numbers = {at: tile.number for at, tile in shot.board.tiles() if tile.number is not None}
        new = {at: numbers[at] for at in numbers.keys() - self._known}
        self._known |= new.keys()
        flags, ending = set(shot.board.find(Tile.FLAG)), shot.state if shot.state.is_over else None
        return Observation(
            frame.time, at_rest=True, ending=ending, opened=list(new), numbers=new, flags=flags
        )

    def expect(self, tile, button):
        """Nothing is animated."""


class FlatGame:
    """That game, as a desktop and its monitor."""

    paused, bounds = False, Region(0, 0, LEVEL.columns * SIDE, LEVEL.rows * SIDE)

    def __init__(self):
        self.monitors, self.games, self.clock, self.chords = [self], [], 0, 0
        self.take_pointer, self.now = lambda: True, lambda: self.clock
        self.press_key("n")

    def sleep(self, seconds):
        self.clock += seconds + 0.001

    def wait_for_drawing(self, seconds):
        pass

    def capture(self, region):
        marks = np.array([[*map(ord, line)] for line in self.games[-1].board().lines], np.uint32)
        return marks.repeat(SIDE, axis=0).repeat(SIDE, axis=1)[region.slices]

    def window_at(self, point):
        return None

    def click(self, point, button):
        game, tile = self.games[-1], (point[0] // SIDE, point[1] // SIDE)
        assert button is not Button.CHORD
        if button is Button.FLAG:
            game.flag(tile)
        elif not game.dig(tile):
            self.chords += bool(game.chord(tile))

    def press_key(self, letter):
        assert letter == "n"
        dealer = Dealer(len(self.games), no_guess=True)
        self.games.append(Minefield(LEVEL, lambda first: dealer.deal(LEVEL, 0, first)))


@pytest.mark.parametrize("flagging", Flagging)
def test_it_is_won_and_restarted(flagging):
    desktop = FlatGame()
    Session(desktop, Options(flagging=flagging, wanted=WantedBoard(looks=[Flat()]))).play(3)
    assert [game.state for game in desktop.games] == [State.WON] * 3
    assert desktop.chords or flagging is not Flagging.CHORD


@pytest.mark.parametrize("flagging", Flagging)
def test_it_is_taken_over_with_wrong_flags_that_a_second_dig_would_trust(flagging):
    desktop = FlatGame()
    (game,) = desktop.games
    game.dig((6, 4))
    for tile in game.board().find(Tile.COVERED)[::3]:
        game.flag(tile)
    Session(desktop, Options(flagging=flagging, wanted=WantedBoard(looks=[Flat()]))).play(1)
    assert game.state is State.WON


def test_its_screenshots_are_followed():
    desktop, sequence = FlatGame(), ScreenshotSequence(looks=(Flat(),))
    (game,) = desktop.games
    for move, tile in ((game.dig, (6, 4)), (game.flag, None)):
        move(tile or min(game.mines))
        assert sequence.see(desktop.capture(desktop.bounds))
        assert (sequence.state, sequence.board.lines) == (State.PLAYING, game.board().lines)
