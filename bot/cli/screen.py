"""Opens the real desktop for a command, and adds this system's remedy to what goes wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.cli.console import messages
from bot.desktop import RealDesktop, open_desktop
from bot.errors import DesktopError
from bot.player.moves import Flagging
from bot.player.retries import PointerUnseenError
from bot.player.session import Options
from calibration.errors import HiddenBoardError, NoBoardError

_HOVER_ADVICE = "Click once on the browser's title bar, then run `minesweeper-bot doctor`."


@contextmanager
def real_desktop(*, control: bool = True) -> Iterator[RealDesktop]:
    with open_desktop(control=control, tell=messages.print) as desktop:
        for warning in desktop.warnings:
            messages.print(warning)
        try:
            yield desktop
        except PointerUnseenError as error:
            remedy = desktop.system.no_hover_remedy() or _HOVER_ADVICE
            raise DesktopError(f"{error} {remedy}") from error
        except HiddenBoardError:
            raise
        except NoBoardError as error:
            raise NoBoardError(f"{error} {desktop.system.no_board_remedy()}".strip()) from error


def suited_to(desktop: RealDesktop, options: Options) -> Options:
    """A dig that strays onto an earlier dig's place is harmless. Among flags it can hit a mine."""
    if options.flagging is Flagging.AUTO and desktop.system.click_can_stray:
        return replace(options, flagging=Flagging.NONE)
    return options
