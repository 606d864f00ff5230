"""All that the page shows, as JSON."""

from collections.abc import Iterator

import msgspec

from bot.board import State, Tile
from bot.coach.drawing import draw
from bot.coach.painting import TINTED_NAME
from bot.coach.reveal import Reveal
from bot.coach.steps import Pattern
from bot.study.drilling import Drilling
from bot.study.exercise import Slide
from bot.study.practice_game import PracticeGame
from bot.study.progress import level_name
from bot.study.web.session import PracticeSession
from calibration.inks import TINTS

_HINTS = {
    Reveal.NUDGE: "Where to look",
    Reveal.PATTERN: "The pattern",
    Reveal.MOVE: "The move",
    Reveal.ALL: "All that is certain",
}


def view_of(session: PracticeSession) -> bytes:
    exercise, progress = session.exercise, session.progress
    board = exercise.board
    if isinstance(exercise, Drilling):
        own = _drill(exercise)
    else:
        own = _game(exercise, progress.best_times.get(exercise.level))
    shared = {
        "levels": [level_name(level) for level in session.levels],
        "patterns": list(Pattern),
        "minesLeft": board.total and board.total.count - len(board.find(Tile.FLAG)),
        "isOpen": exercise.is_open,
        "hasHint": exercise.has_a_hint,
        "isHinted": exercise.is_open and exercise.reveal is not Reveal.NONE,
        "slides": [_slide(slide) for slide in exercise.slides()],
        "progress": progress.as_json(),
        "trouble": session.keeper.trouble,
    }
    return msgspec.json.encode(shared | own)


def _game(game: PracticeGame, best: float | None) -> dict[str, object]:
    is_best = not game.was_helped and game.seconds == best
    titles = {
        State.FRESH: "Ready",
        State.PLAYING: _HINTS.get(game.reveal, "Your move"),
        State.WON: f"{'Best time:' if is_best else 'Won in'} {game.seconds:.1f} s",
        State.LOST: "That was a mine",
    }
    return {
        "mode": "play",
        "state": game.state,
        "title": titles[game.state],
        "level": level_name(game.level),
        "seconds": game.seconds,
        "best": best,
        "wasHelped": game.was_helped,
        "canUndo": game.can_undo,
    }


def _drill(drills: Drilling) -> dict[str, object]:
    if drills.is_open:
        state, title = "asking", _HINTS.get(drills.reveal, "Find a safe tile")
    elif drills.is_right:
        state, title = "right", f"Right: {drills.streak} in a row" if drills.streak > 1 else "Right"
    else:
        state, title = "wrong", "Not that one"
    return {
        "mode": "drill",
        "state": state,
        "title": title,
        "pattern": drills.pattern,
        "score": f"{drills.right} / {drills.asked}",
    }


def _slide(slide: Slide) -> dict[str, object]:
    board, (text, marks) = slide
    paragraphs = [list(_runs(line)) for line in text.splitlines()]
    return {"board": board.lines, "shapes": draw(marks, board), "words": paragraphs}


def _runs(line: str) -> Iterator[tuple[str, str | None]]:
    """The line in pieces, each with the colour to write it on."""
    start = 0
    for name in TINTED_NAME.finditer(line):
        yield line[start : name.start()], None
        yield name[0], TINTS[name[1] or name[2]]
        start = name.end()
    yield line[start:], None
