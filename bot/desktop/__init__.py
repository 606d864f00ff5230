"""The real screen, mouse and keyboard. The only user of mss, pyautogui and pynput.

None of the three is imported until a desktop is opened.
"""

from bot.desktop.desktop import RealDesktop, RealMonitor, open_desktop
from bot.desktop.platforms import has_display, no_board_remedy, no_hover_remedy

__all__ = [
    "RealDesktop",
    "RealMonitor",
    "has_display",
    "no_board_remedy",
    "no_hover_remedy",
    "open_desktop",
]
