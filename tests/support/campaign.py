"""The fault campaign: seeded games on a desktop where things go wrong.

The tests play a slice. `python -m tests.support.campaign FIRST LAST [FLAGS]` plays those
seeds, and sums them up.
"""

import random
import sys
from collections import Counter
from dataclasses import dataclass

from bot.board import GOOGLE_LEVELS, State
from bot.errors import DesktopError
from bot.player.events import Finished, LoopBegan, Result, Stepped
from bot.player.moves import Flagging
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from calibration.errors import NoBoardError
from tests.support.faults import HEARD, Faults, FaultyDesktop, Trouble

FOR_GOOD = {Trouble.COVER, Trouble.FREEZE, Trouble.CLOSE}
JUMPS = {Trouble.MOVE, Trouble.SCROLL, Trouble.ZOOM, Trouble.LEVEL}
LONGEST_LAG = 0.1  # Seconds by which a stale picture here can be out of date.
USUAL_LAG = 0.051  # The same for a picture that is not stale, with the clicks sent on it.
MOST_STRAYS = 34  # The bound in the manual.


@dataclass
class Verdict:
    ending: str
    most_strays: int
    faults: list[str]


class Beliefs:
    """A false certainty is a fault even where the game is won by luck."""

    def __init__(self, practice):
        self._practice, self.false = practice, []
        self._game = self._total = None

    def check(self, event):
        game = self._practice.game
        if isinstance(event, LoopBegan):
            self._game, self._total = game, event.setup.total
        if not isinstance(event, Stepped) or game is not self._game:
            return
        steps = () if game.state.is_over else event.decision.deductions
        wrong = [step for step in steps if step.safe & game.mines or step.mines - game.mines]
        if steps and self._total and self._total.is_certain:
            wrong += [self._total] if self._total.count != game.level.mines else []
        self.false += [f"believed {it}" for it in wrong]


def random_faults(rng, *, by_the_user):
    def now_and_then(chance):
        return rng.choice((0, chance))

    troubles = rng.sample([it for it in Trouble if it not in HEARD], rng.choice((0, 1, 1, 2, 3)))
    if by_the_user:
        troubles = [*troubles[1:], rng.choice(HEARD)]
    return Faults(
        dropped=now_and_then(0.05),
        doubled=now_and_then(0.05),
        late=now_and_then(0.02),
        stale=now_and_then(0.1),
        torn=now_and_then(0.1),
        black=now_and_then(0.02),
        times={trouble: rng.uniform(0.02, 1.2) for trouble in troubles},
    )


def play(seed, flagging=None):
    rng = random.Random(seed)
    level = rng.choice(list(GOOGLE_LEVELS.values()))
    faults = random_faults(rng, by_the_user=seed % 4 == 3)
    origin = rng.randrange(200), rng.randrange(100)
    practice = PracticeDesktop(level, seed=seed, origin=origin, size=(920, 860))
    desktop = FaultyDesktop(practice, faults, seed=seed, time_limit=90)
    guesses, lines, error, beliefs = [], [], None, Beliefs(practice)

    def listen(event):
        beliefs.check(event)
        if isinstance(event, Stepped) and event.decision.guess:
            guesses.append(event.decision.guess.position)
        elif isinstance(event, Finished):
            lines.append(event)

    options = Options(flagging=flagging or rng.choice([Flagging.NONE, *Flagging]), wait=5)
    try:
        Session(desktop, options, listen).play(1)
    except (NoBoardError, DesktopError) as raised:
        error = raised
    desktop.sleep(0.5)  # Late clicks land.
    verdict = judge(desktop, lines, error, guesses)
    verdict.faults += beliefs.false[:1]
    return verdict


def judge(desktop, lines, error, guesses):
    games, faults = desktop.practice.games, []
    troubles = {disturbance.trouble for disturbance in desktop.disturbances}
    ending = "gave up with a message" if error else lines[0].result.value
    if error and not troubles & FOR_GOOD:
        faults.append(f"gave up on a board that came back: {error}")

    first_dig, *later_starts = [click for click in desktop.inputs if click.began] or [None]
    for click in desktop.inputs:
        is_bad_loss = click.fatal and games[click.game].fatal not in guesses
        if (is_bad_loss or click in later_starts) and not was_overtaken(desktop, click):
            faults.append(f"{click} {'hit a mine' if is_bad_loss else 'began a game unasked'}")
        elif is_bad_loss and click.game == first_dig.game:
            ending = "lost to a click in flight when the board jumped"
    if later_starts:
        ending += ", and a click in flight began a game"
    faults += wrong_lines(desktop, lines, is_hidden=bool(error) or Trouble.FREEZE in troubles)

    most_strays = max((disturbance.strays for disturbance in desktop.disturbances), default=0)
    if most_strays > MOST_STRAYS:
        faults.append(f"{most_strays} clicks landed off the game")
    if desktop.strays and not desktop.disturbances:
        faults.append("a click missed a game that never moved")
    return Verdict(ending, most_strays, faults)


def wrong_lines(desktop, lines, *, is_hidden):
    """There must be a line for each game that was dug in, with its size and how it ended.

    Only a game that was replaced, or that was hidden or frozen for good, may be called interrupted.
    """
    practice = desktop.practice
    dug = [game for game in practice.games[: desktop.games_dealt] if game.state is not State.FRESH]
    said = [(line.result.value, line.columns) for line in lines]
    problem = [f"said {said}, but the games are {[(g.state.value, g.level) for g in dug]}"]
    if not dug:  # The bot cannot know that its click never arrived.
        return [] if [line.result for line in lines] in ([], [Result.INTERRUPTED]) else problem
    if len(lines) != len(dug):
        return problem
    for line, game in zip(lines, dug, strict=True):
        is_left = is_hidden or game is not practice.game or game is not dug[0]
        is_true = line.result.value == game.state.value
        if (line.columns, line.rows) != (game.level.columns, game.level.rows) or not (
            is_true or (line.result is Result.INTERRUPTED and is_left)
        ):
            return problem
    return []


def was_overtaken(desktop, click):
    """Whether the click was aimed before a jump could be seen, and landed after it."""
    lag = LONGEST_LAG if desktop.faults.stale or desktop.faults.torn else USUAL_LAG
    return any(
        click.sent - lag - disturbance.unseen_for <= disturbance.time <= click.landed
        for disturbance in desktop.disturbances
        if disturbance.trouble in JUMPS
    )


if __name__ == "__main__":
    first, last, *flags = sys.argv[1:]
    endings, strays = Counter(), Counter()
    for seed in range(int(first), int(last) + 1):
        verdict = play(seed, *map(Flagging, flags))
        endings[verdict.ending] += 1
        strays[verdict.most_strays] += 1
        for fault in verdict.faults:
            print(f"seed {seed}: {fault}", flush=True)
    print(dict(endings), f"games by stray clicks: {sorted(strays.items())}", sep="\n")
