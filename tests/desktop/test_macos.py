import random
import time

import pytest

from bot.desktop import no_board_remedy, no_hover_remedy, open_desktop
from bot.errors import DesktopError, StoppedError
from bot.player.ports import Button


def test_retina_pixels_are_clicked_in_points(mac):
    with open_desktop() as desktop:
        retina, plain = desktop.monitors
        assert (retina.bounds.width, plain.bounds.width) == (2880, 1920)
        retina.click((801, 400), Button.DIG)
        assert mac.presses == [("left", (400, 200))]
        assert desktop.pointer() == (retina, (800, 400))


def test_nothing_sleeps_between_events(mac, monkeypatch):
    naps = []
    with open_desktop() as desktop:
        monkeypatch.setattr(time, "sleep", naps.append)
        desktop.monitors[0].click((50, 50), Button.DIG)
        desktop.press_restart()
    assert len(mac.events) == 4
    assert sum(naps) == 0


def test_a_pointer_that_is_reported_late_and_rounded_raises_no_false_alarm(mac):
    dice = random.Random(1)
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        for _ in range(20_000):
            mac.lag = dice.choice([0, 1, 40]) if dice.random() < 0.02 else mac.lag
            tile = (100 + 25 * dice.randrange(6), 100 + 25 * dice.randrange(6))
            dice.choice(desktop.monitors).click(tile, Button.DIG)
        mac.pointer = (700, 700)
        with pytest.raises(StoppedError, match="mouse was moved"):
            desktop.sleep(0)
    assert len(mac.presses) == 20_000


def test_the_user_cannot_deflect_a_click(mac):
    with open_desktop() as desktop:
        mac.after_next_move = lambda: mac.put_pointer((700, 700))
        desktop.monitors[0].click((100, 100), Button.DIG)
    assert mac.presses == [("left", (50, 50))]


@pytest.mark.parametrize(
    ("access", "permission"),
    [("ScreenCapture", "Screen Recording"), ("PostEvent", "Accessibility")],
)
def test_a_missing_permission_is_named(mac, access, permission):
    mac.denied = {access}
    with pytest.raises(DesktopError, match=permission), open_desktop():
        pass


def test_looking_needs_no_permission_to_click_or_listen(mac):
    mac.denied = {"PostEvent", "ListenEvent"}
    with open_desktop(control=False) as desktop:
        assert desktop.warnings == []


def test_keys_that_cannot_be_heard_are_a_warning(mac):
    mac.denied = {"ListenEvent"}
    with open_desktop() as desktop:
        assert "Input Monitoring" in desktop.warnings[0]


def test_silent_failures_point_at_the_permissions(mac):
    assert "Screen Recording" in no_board_remedy()
    assert "Accessibility" in no_hover_remedy()
