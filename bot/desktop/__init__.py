"""The real screen, mouse and keyboard. The only user of the libraries that reach them.

Each system has a folder. Neither that nor its libraries are imported until it is chosen.
"""

from bot.desktop.choice import has_display
from bot.desktop.desktop import RealDesktop, RealMonitor, open_desktop

__all__ = ["RealDesktop", "RealMonitor", "has_display", "open_desktop"]
