"""The desktop on GNOME's own compositor and portal, with a page that tells what reaches it.

The page fills the second of two monitors, which is scaled by a fraction.
"""

import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

if sys.platform != "linux":
    pytest.skip("only Linux has Wayland", allow_module_level=True)

from benchmarks.browser import wayland_chromium
from benchmarks.wayland import set_scales, wait_until
from benchmarks.wayland_user import SECOND_MONITOR, SWITCH_BELOW_TWO_MONITORS
from bot.board import Button
from bot.desktop import open_desktop
from bot.desktop.system import strokes
from bot.desktop.wayland import share
from bot.errors import DesktopError, StoppedError
from calibration.geometry import Region
from tests.support.wayland import count_shares, gnome_with_user

FIRST, SECOND, SCALE = (800, 600), (1200, 900), 1.5
BUTTONS = {Button.DIG: 0, Button.FLAG: 2}
PLACES = [(x, y) for y in range(90, 900, 150) for x in range(90, 1200, 150)]
PAGE = b"""<html style="background: rgb(9, 99, 0)"><script>
const events = [];
let sending = Promise.resolve();
const tell = () => { sending = sending.then(() => events.length &&
    fetch("/", {method: "POST", body: JSON.stringify(events.splice(0))})); };
let presses = 0;
onmousedown = onmouseup = event => {
    event.preventDefault();
    if (event.type == "mousedown")
        document.documentElement.style.background = `rgb(9, 99, ${++presses % 256})`;
    events.push([event.type, event.button, event.clientX, event.clientY]);
    tell();
};
oncontextmenu = event => event.preventDefault();
</script>"""


class Witness(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(PAGE)

    def do_POST(self):
        self.server.events += json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def gnome():
    with (
        gnome_with_user(FIRST, SECOND) as session,
        ThreadingHTTPServer(("127.0.0.1", 0), Witness) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        for name, value in session.variables.items():
            patch.setenv(name, value)
        session.events = server.events = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        set_scales(session, 1, SCALE)
        with wayland_chromium(session.variables, f"http://127.0.0.1:{server.server_port}"):
            wait_for_page(session, monitor=0)
            session.user.move_window_to_next_monitor()
            wait_for_page(session, monitor=1)
            yield session
        server.shutdown()


def wait_for_page(session, monitor):
    wait_until(
        lambda: (session.user.screenshot(monitor)[5::50, 5::50] & 0xFFFFFF == colour(0)).all(),
        "The page does not fill the monitor.",
    )


def colour(presses):
    return 9 << 16 | 99 << 8 | presses % 256


def count(gnome, kind):
    return sum(event[0] == kind for event in gnome.events)


@contextmanager
def playing(gnome):
    gnome.user.point_at((5, 5))
    with ThreadPoolExecutor() as user:
        answer = user.submit(gnome.user.agree, SECOND_MONITOR, SWITCH_BELOW_TWO_MONITORS)
        with open_desktop() as desktop:
            answer.result()
            wait_until(desktop.take_pointer, "The pointer does not come to rest.")
            (monitor,) = (it for it in desktop.monitors if it.bounds == Region(0, 0, *SECOND))
            yield desktop, monitor, user


def test_clicks_land_all_over_a_scaled_second_monitor_and_the_last_one_shows(gnome):
    clicks = [(place, button) for button in Button for place in PLACES]
    before, presses = len(gnome.events), count(gnome, "mousedown") + 4 * len(PLACES)
    with playing(gnome) as (desktop, monitor, _):
        desktop.monitors[1 - desktop.monitors.index(monitor)].move((700, 500))
        for place, button in clicks:
            monitor.click(place, button)
        wait_until(
            lambda: monitor.capture(Region(1190, 890, 1, 1))[0, 0] & 0xFFFFFF == colour(presses),
            "The newest picture does not come.",
        )
        desktop.sleep(0)
        with pytest.raises(DesktopError, match="Another minesweeper-bot"), open_desktop():
            pass
    wait_until(lambda: count(gnome, "mouseup") == presses, "A click is lost.")
    assert gnome.events[before:] == [
        ["mousedown" if goes_down else "mouseup", BUTTONS[which], x / SCALE, y / SCALE]
        for (x, y), button in clicks
        for which, goes_down in strokes(button)
    ]


def test_a_hand_on_the_mouse_stops_the_clicks_with_no_button_down(gnome):
    with playing(gnome) as (desktop, monitor, user):
        before = count(gnome, "mousedown")
        monitor.click(PLACES[0], Button.DIG)
        hand, clicks = user.submit(gnome.user.sweep, 0.5), 1
        with pytest.raises(StoppedError, match="mouse was moved"):
            while not hand.done():
                for place in PLACES[:8]:
                    monitor.click(place, Button.DIG)
                    clicks += 1
                desktop.sleep(0.03)  # As when the player waits for the page.
            desktop.sleep(5)
        hand.result()
        # The share is still open, so it is not the desktop that lets go.
        wait_until(
            lambda: count(gnome, "mousedown") == count(gnome, "mouseup") == before + clicks,
            "A button stays down.",
        )


def test_a_dialog_with_no_answer_is_given_up(gnome, monkeypatch):
    """Keep this last: GNOME 43's portal crashes on closing this dialog, however that is done."""
    monkeypatch.setattr(share, "ANSWER_SECONDS", 1)
    with pytest.raises(DesktopError, match=r"no answer in 1 s.*share the monitor"):
        open_desktop(control=False).__enter__()
    wait_until(lambda: not count_shares(gnome, "ScreenCast"), "The session is still open.")
