"""The lines of a recording's journal, to JSON and back. docs/formats.md describes them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, convert

from bot.board import MAX_SIDE, Button, MineTotal, Position, Source, State
from bot.looks import CALIBRATION_TYPES, look_of
from bot.player.moves import BURST, Action, Decision, Flagging, Setup
from bot.vision.observation import Observation, View
from calibration.calibrated import Stored, from_version_1, stored_calibration

FILE_NAME = "recording.jsonl"
FORMAT = "minesweeper-bot recording"
VERSION = 3
PLAYER = 6
"""Goes up whenever the same frames can lead to other clicks, so that a replay can say why."""

_VIEWS = {view.name.lower(): view for view in View}
_LARGEST_SIDE = 16_000
_LATEST_TIME = 1e12

_Side = Annotated[int, Meta(ge=1, le=_LARGEST_SIDE)]
_Index = Annotated[int, Meta(ge=0, le=MAX_SIDE)]


class Seen(Struct):
    view: str
    ending: Literal["won", "lost"] | None
    mines: list[Position]


class Line(Struct):
    """One capture."""

    time: Annotated[float, Meta(ge=-_LATEST_TIME, le=_LATEST_TIME)]
    frame: Annotated[int, Meta(ge=0, le=10**9)] | None = None
    size: tuple[_Side, _Side] | None = None
    setup: Stored | None = None
    seen: Seen | None = None
    actions: tuple[object, ...] = ()


class _Setup(Struct):
    """What a setup holds besides its calibration."""

    fresh: bool
    menu_open: bool
    flags: Flagging
    may_guess: bool
    burst: Annotated[int, Meta(ge=1, le=100 * BURST)]
    mines: Annotated[int, Meta(ge=1, le=MAX_SIDE**2)] | None = None
    mines_inferred: bool = False
    approved: tuple[_Index, _Index] | None = None


def frame_name(number: int) -> str:
    """The journal holds only numbers, so it cannot name a file of its own choice."""
    return f"{number:06}.frame"


def setup_to_json(setup: Setup) -> dict[str, object]:
    return setup.calibration.to_json() | {
        "mines": setup.total and setup.total.count,
        "mines_inferred": bool(setup.total and not setup.total.is_certain),
        "fresh": setup.fresh,
        "menu_open": setup.menu_open,
        "flags": setup.flagging.value,
        "may_guess": setup.may_guess,
        "approved": setup.approved,
        "burst": setup.burst,
    }


def setup_from_json(stored: Stored, size: tuple[int, int], version: int) -> Setup:
    """Raises ValueError."""
    stored = _migrated(stored, version)
    told, calibration = convert(stored, _Setup), stored_calibration(stored, size, CALIBRATION_TYPES)
    source = Source.LEVEL if told.mines_inferred else Source.COUNTER
    return Setup(
        look_of(calibration),
        calibration,
        MineTotal(told.mines, source) if told.mines else None,
        fresh=told.fresh,
        menu_open=told.menu_open,
        flagging=told.flags,
        may_guess=told.may_guess,
        approved=told.approved,
        burst=told.burst,
    )


def _migrated(setup: Stored, version: int) -> Stored:
    """A setup of an earlier version, in today's form."""
    if version == 1:
        setup = from_version_1(setup)
    if version <= 2 and setup.get("auto"):
        setup = setup | {"flags": Flagging.AUTO.value}
    return setup


def decision_to_json(decision: Decision) -> dict[str, object]:
    """What was done, in the form in which a replay compares it. Empty for a frame of waiting."""
    actions = [
        [button.value if button else "hover", *(tile or ())] for tile, button in decision.actions
    ]
    guess = decision.guess and list(decision.guess.position)
    outcome = decision.outcome and decision.outcome.value
    done = {"actions": actions, "guess": guess, "outcome": outcome}
    return {key: value for key, value in done.items() if value}


def actions_from_json(stored: tuple[object, ...]) -> tuple[Action, ...]:
    """Raises ValueError."""
    buttons = {"hover": None} | {button.value: button for button in Button}
    actions = []
    for action in stored:
        match action:
            case [str(name)] if name in buttons:
                actions.append(Action(None, buttons[name]))
            case [str(name), int(column), int(row)] if name in buttons:
                actions.append(Action((column, row), buttons[name]))
            case _:
                raise ValueError("an action is not a button and a tile")
    return tuple(actions)


def seen_to_json(seen: Observation) -> dict[str, object]:
    """All that the player takes from a frame that is not clear, or that shows the end."""
    ending = seen.ending and seen.ending.value
    return {"view": seen.view.name.lower(), "ending": ending, "mines": list(seen.shown_mines)}


def seen_from_json(seen: Seen, time: float) -> Observation:
    """Raises ValueError."""
    if seen.view not in _VIEWS:
        raise ValueError(f"view is not {' or '.join(_VIEWS)}")
    ending = State(seen.ending) if seen.ending else None
    return Observation(time, _VIEWS[seen.view], ending=ending, shown_mines=seen.mines)


def reasons_to_json(decision: Decision) -> list[dict[str, object]]:
    """Why, for a person who reads the journal."""
    return [
        {
            "rule": deduction.reason.rule.name.lower(),
            "numbers": deduction.reason.numbers,
            "safe": sorted(deduction.safe),
            "mines": sorted(deduction.mines),
        }
        for deduction in decision.deductions
    ]
