"""Opens the real desktop for a command, and adds this system's remedy to what goes wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.cli.console import messages
from bot.desktop import RealDesktop, open_desktop
from bot.errors import DesktopError
from bot.player.retries import PointerUnseenError
from calibration.errors import HiddenBoardError, NoBoardError

_HOVER_ADVICE = "Click once on the browser's title bar, then run `minesweeper-bot doctor`."


@contextmanager
def real_desktop(*, control: bool = True) -> Iterator[RealDesktop]:
    with open_desktop(control=control) as desktop:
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
