"""Our game as a Gymnasium environment: `gymnasium.make("bot.gym:Minesweeper-v0")`."""

from functools import partial
from itertools import count
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from bot.arrays import CODES
from bot.board import Level, State, Tile
from bot.errors import InputError
from bot.practice.rules.seeded_game import Game

Tiles = NDArray[np.int8]

REWARDS = {State.WON: 1.0, State.LOST: -1.0}


class MinesweeperEnv(gymnasium.Env[Tiles, np.int64]):
    """After `reset(seed=S)`, the episodes are the games of `simulate` for that seed, in order."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        level: str | Level = "beginner",
        rules: str = "google",
        *,
        no_guess: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = render_mode
        self._new_game = partial(Game, level, rules, no_guess=no_guess)
        self.game = self._new_game()
        self._seed, self._numbers = self.game.seed, count()
        self._idle_digs = 0
        shape = self.game.board.rows, self.game.board.columns
        codes = CODES.values()
        self.observation_space = gymnasium.spaces.Box(min(codes), max(codes), shape, np.int8)
        self.action_space = gymnasium.spaces.Discrete(shape[0] * shape[1])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Tiles, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None:
            self._seed, self._numbers = seed, count()
        self.game, self._idle_digs = self._new_game(self._seed, next(self._numbers)), 0
        return self._observe()

    def step(self, action: np.int64) -> tuple[Tiles, float, bool, bool, dict[str, Any]]:
        """Dig a tile. An open one stays as it is, and an agent that keeps to those is cut short."""
        before = self.game.board
        size = before.columns * before.rows
        if action not in self.action_space:
            raise InputError(
                f"{action!r} is no action. Give row * columns + column, 0 to {size - 1}."
            )
        row, column = divmod(int(action), before.columns)
        self.game.dig((column, row))
        self._idle_digs += before[column, row] is not Tile.COVERED
        tiles, info = self._observe()
        state = self.game.state
        return tiles, REWARDS.get(state, 0.0), state.is_over, self._idle_digs >= size, info

    def render(self) -> Any:
        return str(self.game.board) if self.render_mode == "ansi" else None

    def _observe(self) -> tuple[Tiles, dict[str, Any]]:
        tiles = self.game.board.to_array()
        # Gymnasium samples only with a mask of int8.
        return tiles, {"action_mask": (tiles == CODES[Tile.COVERED]).ravel().astype(np.int8)}


gymnasium.register("Minesweeper-v0", "bot.gym:MinesweeperEnv")
