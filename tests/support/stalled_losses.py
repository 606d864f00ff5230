"""Loses games under the coach, which is held up at the fatal click.

`python -m tests.support.stalled_losses FIRST LAST` plays those seeds, with and without a stall.
"""

import random
import sys
from collections import Counter
from itertools import islice

from bot.board import GOOGLE_LEVELS, Button, State, Tile
from bot.coach.commentary import Comment
from bot.coach.reveal import Reveal
from bot.coach.session import CoachSession
from bot.practice.desktop import PracticeDesktop

LONGEST_STALL = 1.0
CAPTURE_SECONDS = 0.02  # With the reading of it, which takes no time on a virtual clock.


def watch_a_loss(seed, stall):
    """Whether the coach names the "right" tile, a "wrong" one, or "none"."""
    rng = random.Random(seed)
    level = list(GOOGLE_LEVELS.values())[seed % 3]
    desktop = PracticeDesktop(level, seed=seed, scale=rng.choice([0.8, 1, 1.25]))
    game, capture = desktop.game, desktop.capture
    desktop.click(desktop.grid.centre((level.columns // 2, level.rows // 2)), Button.DIG)
    if game.state.is_over:
        return "won at once"
    fatal, *others = rng.sample(sorted(game.mines), level.mines)
    for mine in others[: rng.choice([0, level.mines // 2, level.mines - 3])]:
        desktop.click(desktop.grid.centre(mine), Button.FLAG)
    desktop.sleep(2)
    session = CoachSession(desktop, Reveal.MOVE)
    looks = session.looks(wait=5)
    next(looks)

    safe = [tile for tile in game.board().find(Tile.COVERED) if tile not in game.mines]
    if seed % 4 == 0 and len(safe) > level.mines:  # A quick player, with grass still in the air.
        desktop.click(desktop.grid.centre(rng.choice(safe)), Button.DIG)
    click_at = desktop.now() + rng.uniform(0, 0.4)
    stall_at, stalls = click_at + rng.choice([0, rng.uniform(0, 0.15)]), [stall]

    def capture_amid_play(region):
        if desktop.now() >= click_at and game.state is State.PLAYING:
            desktop.click(desktop.grid.centre(fatal), Button.DIG)
            desktop.hover(desktop.grid.centre(rng.choice(others)))
        if desktop.now() >= stall_at and stalls:
            desktop.sleep(stalls.pop())
        pixels = capture(region)
        desktop.sleep(CAPTURE_SECONDS)
        return pixels

    desktop.capture = capture_amid_play
    for _ in islice(looks, 50):
        if isinstance(session.comment, Comment) and session.comment.advice.state.is_over:
            named = session.comment.review and session.comment.review.tile
            return "none" if named is None else "right" if named == fatal else "wrong"
    raise AssertionError("The loss was not seen.")


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    stalls = {seed: random.Random(f"stall {seed}").uniform(0, LONGEST_STALL) for seed in seeds}
    print("no stall:", dict(Counter(watch_a_loss(seed, 0) for seed in seeds)), flush=True)
    print("stalled:", dict(Counter(watch_a_loss(seed, stalls[seed]) for seed in seeds)))
