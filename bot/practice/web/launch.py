"""Opens a page in the user's browser."""

import subprocess
import sys
import threading

OPENER = "import sys, webbrowser; webbrowser.open(sys.argv[1], new=1)"


def open_in_browser(url: str) -> None:
    """Start the browser that BROWSER names, or else the usual one, and return at once.

    `webbrowser` waits for some browsers to end and lets them write to our terminal, so it runs
    in a process of its own. Its own session keeps our Ctrl-C from closing the user's browser.
    """
    opener = subprocess.Popen(
        [sys.executable, "-I", "-c", OPENER, url],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    threading.Thread(target=opener.wait, name="browser reaper", daemon=True).start()
