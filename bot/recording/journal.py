"""The lines of a recording's journal, to JSON and back. docs/formats.md describes them."""

from bot.board import MAX_SIDE, Button, MineTotal, Source, State
from bot.looks import CALIBRATION_TYPES, look_of
from bot.player.moves import BURST, Action, Decision, Flagging, Setup
from bot.vision.observation import Observation, View
from calibration.calibrated import stored_calibration
from calibration.fields import FieldError, Fields

FILE_NAME = "recording.jsonl"
FORMAT = "minesweeper-bot recording"
VERSION = 3
PLAYER = 5
"""Goes up whenever the same frames can lead to other clicks, so that a replay can say why."""

_VIEWS = {view.name.lower(): view for view in View}
_ENDINGS: dict[object, State] = {state.value: state for state in State if state.is_over}


def frame_name(number: int) -> str:
    """The journal holds only numbers, so it cannot name a file of its own choice."""
    return f"{number:06}.frame"


def setup_to_json(setup: Setup) -> dict[str, object]:
    is_auto = setup.flagging is Flagging.AUTO
    return setup.calibration.to_json() | {
        "mines": setup.total and setup.total.count,
        "mines_inferred": bool(setup.total and not setup.total.is_certain),
        "fresh": setup.fresh,
        "menu_open": setup.menu_open,
        # Version 1 knows three values for `flags`, so the fourth has a key of its own.
        "flags": (Flagging.CHORD if is_auto else setup.flagging).value,
        "auto": is_auto,
        "may_guess": setup.may_guess,
        "approved": setup.approved,
        "burst": setup.burst,
    }


def setup_from_json(fields: Fields, size: tuple[int, int]) -> Setup:
    if (flagging := fields.text("flags")) not in {mode.value for mode in Flagging}:
        raise FieldError("flags is not none, all or chord")
    total = None
    if fields.has("mines"):
        inferred = fields.has("mines_inferred") and fields.flag("mines_inferred")
        source = Source.LEVEL if inferred else Source.COUNTER
        total = MineTotal(fields.whole("mines", 1, MAX_SIDE**2), source)
    calibration = stored_calibration(fields, size, CALIBRATION_TYPES)
    return Setup(
        look_of(calibration),
        calibration,
        total,
        fresh=fields.flag("fresh"),
        menu_open=fields.flag("menu_open"),
        flagging=Flagging.AUTO
        if fields.has("auto") and fields.flag("auto")
        else Flagging(flagging),
        may_guess=fields.flag("may_guess"),
        approved=fields.pair("approved", 0, MAX_SIDE) if fields.has("approved") else None,
        burst=fields.whole("burst", 1, 100 * BURST),
    )


def decision_to_json(decision: Decision) -> dict[str, object]:
    """What was done, in the form in which a replay compares it. Empty for a frame of waiting."""
    actions = [
        [button.value if button else "hover", *(tile or ())] for tile, button in decision.actions
    ]
    guess = decision.guess and list(decision.guess.position)
    outcome = decision.outcome and decision.outcome.value
    done = {"actions": actions, "guess": guess, "outcome": outcome}
    return {key: value for key, value in done.items() if value}


def actions_from_json(stored: object) -> tuple[Action, ...]:
    """Raises FieldError."""
    buttons = {"hover": None} | {button.value: button for button in Button}
    actions = []
    for action in stored if isinstance(stored, list) else [stored]:
        match action:
            case [str(name)] if name in buttons:
                actions.append(Action(None, buttons[name]))
            case [str(name), int(column), int(row)] if name in buttons:
                actions.append(Action((column, row), buttons[name]))
            case _:
                raise FieldError("an action is not a button and a tile")
    return tuple(actions)


def seen_to_json(seen: Observation) -> dict[str, object]:
    """All that the player takes from a frame that is not clear, or that shows the end."""
    ending = seen.ending and seen.ending.value
    return {"view": seen.view.name.lower(), "ending": ending, "mines": list(seen.shown_mines)}


def seen_from_json(stored: object, time: float) -> Observation:
    """Raises FieldError."""
    match stored:
        case {"view": str(view), "ending": None | "won" | "lost" as ending, "mines": list(mines)}:
            tiles = [tuple(it) for it in mines if isinstance(it, list)]
            if view in _VIEWS and [list(map(type, it)) for it in tiles] == [[int, int]] * len(
                mines
            ):
                return Observation(
                    time, _VIEWS[view], ending=_ENDINGS.get(ending), shown_mines=tiles
                )
    raise FieldError("seen is not a view, an ending and its mines")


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
