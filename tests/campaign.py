"""The fault campaign: seeded games on a desktop where things go wrong.

The tests play a slice. `python -m tests.campaign FIRST LAST` plays those seeds and sums them up.
"""

import random
import sys
from collections import Counter
from dataclasses import dataclass

from bot.board import GOOGLE_LEVELS, State
from bot.errors import DesktopError
from bot.player.events import Result, Stepped
from bot.player.ledger import BACKLOG
from bot.player.moves import BURST, Flagging
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from calibration.errors import NoBoardError
from tests.faults import Faults, FaultyDesktop, Trouble

FOR_GOOD = {Trouble.COVER, Trouble.FREEZE, Trouble.CLOSE}
JUMPS = {Trouble.MOVE, Trouble.SCROLL, Trouble.ZOOM, Trouble.LEVEL}
LONGEST_LAG = 0.1  # Seconds by which a stale picture here can be out of date.
NUDGES = 10


@dataclass
class Verdict:
    ending: str
    most_strays: int
    faults: list[str]


def random_faults(rng):
    def now_and_then(chance):
        return rng.choice((0, chance))

    troubles = rng.sample(list(Trouble), rng.choice((0, 1, 1, 2, 3)))
    return Faults(
        dropped=now_and_then(0.05),
        doubled=now_and_then(0.05),
        late=now_and_then(0.02),
        stale=now_and_then(0.1),
        torn=now_and_then(0.1),
        black=now_and_then(0.02),
        times={trouble: rng.uniform(0.02, 1.2) for trouble in troubles},
    )


def play(seed):
    rng = random.Random(seed)
    level, faults = rng.choice(list(GOOGLE_LEVELS.values())), random_faults(rng)
    origin = rng.randrange(200), rng.randrange(100)
    practice = PracticeDesktop(level, seed=seed, origin=origin, size=(920, 860))
    desktop = FaultyDesktop(practice, faults, seed=seed, time_limit=90)
    guesses = []

    def listen(event):
        if isinstance(event, Stepped) and event.decision.guess:
            guesses.append(event.decision.guess.position)

    options = Options(flagging=rng.choice([Flagging.NONE, *Flagging]), wait=5)
    try:
        result = Session(desktop, options, listen).play_game().result
    except (NoBoardError, DesktopError) as error:
        result = error
    desktop.sleep(0.5)  # Late clicks land.
    return judge(desktop, result, guesses)


def judge(desktop, result, guesses):
    game, faults = desktop.practice.game, []
    troubles = {disturbance.trouble for disturbance in desktop.disturbances}
    ending = result.value if isinstance(result, Result) else "gave up with a message"
    if game.state is State.LOST and game.fatal not in guesses:
        if was_overtaken(desktop):
            ending = "lost to a click in flight when the board jumped"
        else:
            faults.append(f"lost on {game.fatal}, which was called safe")
    if isinstance(result, Result):
        if not any(played.state.value == result.value for played in desktop.practice.games):
            faults.append(f"said {result.value}, but the game is {game.state.value}")
    elif not troubles & FOR_GOOD:
        faults.append(f"gave up on a board that came back: {result}")

    most_strays = max((disturbance.strays for disturbance in desktop.disturbances), default=0)
    if most_strays > BACKLOG + NUDGES:
        faults.append(f"{most_strays} clicks landed off the game")
    if desktop.strays and not desktop.disturbances:
        faults.append("a click missed a game that never moved")
    return Verdict(ending, most_strays, faults)


def was_overtaken(desktop):
    """Whether the fatal click was aimed before a jump could be seen, and landed after it."""
    fatal = [click for click in desktop.inputs if click.fatal][-1]
    lag = LONGEST_LAG if desktop.faults.stale or desktop.faults.torn else BURST * 0.002 + 0.035
    return any(
        fatal.sent - lag - disturbance.unseen_for <= disturbance.time <= fatal.landed
        for disturbance in desktop.disturbances
        if disturbance.trouble in JUMPS
    )


if __name__ == "__main__":
    endings, strays = Counter(), Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        verdict = play(seed)
        endings[verdict.ending] += 1
        strays[verdict.most_strays] += 1
        for fault in verdict.faults:
            print(f"seed {seed}: {fault}", flush=True)
    print(dict(endings), f"games by stray clicks: {sorted(strays.items())}", sep="\n")
