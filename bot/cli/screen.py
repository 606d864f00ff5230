"""Opens the real desktop for a command, and adds this system's remedy to what goes wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.cli.console import messages
from bot.cli.options import Mouse
from bot.desktop import RealDesktop, open_desktop
from bot.errors import DesktopError
from bot.player.moves import Flagging
from bot.player.retries import PointerUnseenError
from bot.player.session import Options
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.program import PROGRAM

_HOVER_ADVICE = f"Click once on the browser's title bar, then run `{PROGRAM} doctor`."


@contextmanager
def real_desktop(*, control: bool = True, mouse: Mouse = Mouse.AUTO) -> Iterator[RealDesktop]:
    pyautogui = mouse is Mouse.PYAUTOGUI
    with open_desktop(control=control, pyautogui=pyautogui, tell=messages.print) as desktop:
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
    """Where a click may miss its window or its place, `auto` sends only left clicks.

    On another window, a right click opens a menu or pastes. And a dig that strays onto an earlier
    click's place is harmless, unless that was a flag's.
    """
    system = desktop.system
    if options.flagging is Flagging.AUTO and (system.click_can_stray or not system.window_stack):
        return replace(options, flagging=Flagging.NONE)
    return options
