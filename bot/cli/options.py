"""The options that several commands share."""

import math
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from bot.coach.reveal import Reveal
from bot.player.moves import Flagging


class Mouse(str, Enum):
    AUTO = "auto"
    PYAUTOGUI = "pyautogui"


def _finite(seconds: float) -> float:
    if not math.isfinite(seconds):
        raise typer.BadParameter("Give a number of seconds.")
    return seconds


GamesOption = Annotated[int, typer.Option(min=1, help="How many games to play.")]
FlagsOption = Annotated[
    Flagging, typer.Option(help="Flag where it saves time, never, always, or to save clicks.")
]
MouseOption = Annotated[
    Mouse, typer.Option(help="Click by the system's own calls, or through pyautogui.")
]
DelayOption = Annotated[
    float,
    typer.Option(min=0, max=3, callback=_finite, metavar="SECONDS", help="Pause after each click."),
]
RecordOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Keep frames and decisions in a new folder.")
]
GifOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Save a clip of the play, at its true speed.")
]
Mp4Option = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Save the clip for phones and chats.")
]
BestFlag = Annotated[bool, typer.Option("--best", help="Keep only the fastest win in the clip.")]
StrategyOption = Annotated[
    str | None, typer.Option(metavar="MODULE:FUNCTION", help="Let your own function play.")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
ChoiceOption = Annotated[
    int, typer.Option("--board", min=1, help="Which of several boards: 1 is the largest.")
]
MinesOption = Annotated[
    int | None,
    typer.Option(min=0, help="How many mines there are in all.", show_default="the counter's"),
]
WaitOption = Annotated[
    float, typer.Option(min=0, callback=_finite, metavar="SECONDS", help="For a board to appear.")
]
LevelOption = Annotated[
    str,
    typer.Option(
        metavar="L", help="easy, medium, hard, beginner, intermediate, expert, or as in 30x20/120."
    ),
]
CoveredOption = Annotated[
    list[str] | None, typer.Option(metavar="MARK", help="A text board's mark for a covered tile.")
]
FlagOption = Annotated[
    list[str] | None, typer.Option(metavar="MARK", help="A text board's mark for a flag.")
]
BlankOption = Annotated[
    list[str] | None, typer.Option(metavar="MARK", help="A text board's mark for an opened blank.")
]
WholeFlag = Annotated[bool, typer.Option("--whole", help="The screenshot shows all of the board.")]
PngOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw the answer over the board.")
]
RevealOption = Annotated[
    Reveal, typer.Option(help="Tell nothing, roughly where, the pattern, one move, or all.")
]
ClipboardFlag = Annotated[
    bool, typer.Option("--clipboard", help="Take what was copied, in place of a file.")
]
OverlayFlag = Annotated[bool, typer.Option("--overlay", help="Show the advice on the game itself.")]
PointFlag = Annotated[
    bool, typer.Option("--point", help="Move the pointer to the tile. It never clicks.")
]
