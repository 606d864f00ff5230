"""The lines of a recording's journal, to JSON and back. docs/formats.md describes them."""

from bot.board import MAX_SIDE
from bot.player.moves import BURST, Decision, Flagging, Setup
from calibration.fields import FieldError, Fields
from calibration.stored import calibration_from_json, calibration_to_json

FILE_NAME = "recording.jsonl"
FORMAT = "minesweeper-bot recording"
VERSION = 1


def frame_name(number: int) -> str:
    """The journal holds only numbers, so it cannot name a file of its own choice."""
    return f"{number:06}.frame"


def setup_to_json(setup: Setup) -> dict[str, object]:
    return calibration_to_json(setup.calibration) | {
        "mines": setup.mines,
        "fresh": setup.fresh,
        "menu_open": setup.menu_open,
        "flags": setup.flagging.value,
        "may_guess": setup.may_guess,
        "approved": setup.approved,
        "burst": setup.burst,
    }


def setup_from_json(fields: Fields, size: tuple[int, int]) -> Setup:
    if (flagging := fields.text("flags")) not in {mode.value for mode in Flagging}:
        raise FieldError("flags is not none, all or chord")
    return Setup(
        calibration_from_json(fields, size),
        mines=fields.whole("mines", 1, MAX_SIDE**2) if fields.has("mines") else None,
        fresh=fields.flag("fresh"),
        menu_open=fields.flag("menu_open"),
        flagging=Flagging(flagging),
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
