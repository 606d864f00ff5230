import numpy as np
import pytest

from bot.desktop import open_desktop
from bot.errors import DesktopError
from calibration.geometry import Region
from tests.support.fake_systems import colour_at


def test_each_monitor_gives_exactly_the_pixels_asked_for(machine):
    y, x = np.mgrid[7:12, 3:9]
    with open_desktop(control=False) as desktop:
        pictures = [monitor.capture(Region(3, 7, 6, 5)) for monitor in desktop.monitors]
    assert np.array_equal(pictures, [colour_at(0, x, y), colour_at(1, x, y)])


@pytest.mark.parametrize("region", [(-1, 0, 5, 5), (1916, 0, 5, 5), (5, 5, 0, 5)])
def test_a_region_must_lie_on_its_monitor(windows, region):
    with open_desktop(control=False) as desktop, pytest.raises(DesktopError, match="not on the"):
        desktop.monitors[0].capture(Region(*region))


@pytest.mark.parametrize(
    ("monitors", "cause"), [({}, "unplugged"), ({Region(0, 0, 1440, 900): 1}, "scale has changed")]
)
def test_a_change_of_monitors_is_a_clear_error(mac, monitors, cause):
    with open_desktop(control=False) as desktop:
        mac.scales = monitors
        with pytest.raises(DesktopError, match=f"{cause}.* start the bot again"):
            desktop.monitors[0].capture(Region(0, 0, 10, 10))


@pytest.mark.parametrize("scale", [1.25, 1.5, 1.75])
def test_a_scale_need_not_be_whole(mac, scale):
    mac.scales = {Region(0, 0, 800, 600): scale}
    with open_desktop() as desktop:
        (monitor,) = desktop.monitors
        assert monitor.bounds == (0, 0, 800 * scale, 600 * scale)
        for left in [*range(8), monitor.bounds.right - 6]:
            y, x = np.mgrid[7:12, left : left + 6]
            assert np.array_equal(monitor.capture(Region(left, 7, 6, 5)), colour_at(0, x, y))
        monitor.move((round(400 * scale), round(200 * scale)))
    assert mac.pointer == (400, 200)
