"""The `watch` command: give hints while the user plays."""

from bot.cli.options import (
    ChoiceOption,
    JsonFlag,
    MinesOption,
    OverlayFlag,
    PointFlag,
    RevealOption,
    WaitOption,
)
from bot.coach.reveal import Reveal


def watch(
    reveal: RevealOption = Reveal.MOVE,
    overlay: OverlayFlag = False,
    point: PointFlag = False,
    mines: MinesOption = None,
    wait: WaitOption = 60,
    choice: ChoiceOption = 1,
    as_json: JsonFlag = False,
) -> None:
    """Give hints live while you play. It never clicks.

    The caption's More button, or Space in its terminal, reveals one level more. Ctrl-C ends it.

    Example: minesweeper-bot watch --overlay --reveal nudge
    """
    # Imported here, so that `play` does not wait for the coach to load.
    from bot.cli.coaching import coach_session, show_session

    with coach_session(reveal, mines, overlay=overlay, point=point) as session:
        show_session(session, wait=wait, choice=choice, as_json=as_json)
